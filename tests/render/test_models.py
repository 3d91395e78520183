"""Imported models in a scene: copies, sharing, sides and glow."""

import moderngl
import numpy as np
import pytest

import tonewright
from assets import PYRAMID, QUAD, Gltf, written
from tonewright.exchange.formats.models.reader import read_model
from tonewright.exchange.linking import Linker
from tonewright.render.camera import Frustum, Shot
from tonewright.render.flat.renderer import FlatRenderer
from tonewright.render.passes.models import ModelUpload
from tonewright.world.build import Blueprint
from tonewright.world.scene.models import FIRST_MODEL_OBJECT

BARE = {"terrain.shape": "none", "look.kind": "plain", "look.edges.outline": 0, "look.edges.highlight": 0}
FACING = BARE | {"camera": {"yaw": 0, "pitch": 20, "target": (0, 1, 0), "texels_per_metre": 16}, "sky.fog": 0}
SIZE = (96, 64)


def staged(files, things, changes=FACING):
    models = {name: {"file": file, "scale": 2} for name, file in files.items()}
    things = [{"kind": "model", "model": next(iter(files))} | thing for thing in things]
    return Linker(pytest.fail).linked(tonewright.load("stage", changes | {"models": models, "things": things}))


def crowd(tmp_path, count, changes=BARE, reach=20):
    file, random = written(tmp_path / "pyramid.obj", PYRAMID), np.random.default_rng(count)
    things = [
        {"model": "ab"[n % 2], "x": x, "z": z, "turn": 7 * n % 360, "size": 0.2 + n % 5 / 3, "lift": n % 3}
        for n, (x, z) in enumerate(random.uniform(-reach, reach, (count, 2)).tolist())
    ]
    return staged({"a": file, "b": file}, things, changes)


def square(tmp_path, points=QUAD, surface=(), **material):
    return {"square": written(tmp_path / "square.gltf", Gltf(points).coloured(dict(surface), **material).text())}


def state_of(renderer, project):
    return renderer.state(project, Shot(SIZE, 0, 1), renderer.builder.build(Blueprint.of(project)))


def test_draw_calls_do_not_grow_with_copies(draw, renderer, tmp_path, monkeypatch):
    calls, render, counts = [], moderngl.VertexArray.render, []
    monkeypatch.setattr(moderngl.VertexArray, "render", lambda *a, **k: (calls.append(1), render(*a, **k)))
    for count in (60, 600):
        renderer.forget()
        draw({}, SIZE, project=crowd(tmp_path, count, BARE | {"camera.texels_per_metre": 2}))
        counts.append(len(calls))
        calls.clear()
    assert counts[0] == counts[1] < 10


def test_entries_and_views_share_one_upload(renderer, tmp_path):
    project = crowd(tmp_path, 40)
    world = renderer.builder.build(Blueprint.of(project))
    model = project.models["a"].file.content

    def uploads():
        return sum(isinstance(each, ModelUpload) and each.model is model for each in renderer.gpu.uploads.values())

    for slot in ("left", "right"):
        renderer.draw(project, Shot(SIZE), world, slot)
    assert model is project.models["b"].file.content and uploads() == 1
    for slot in ("left", "right"):
        renderer.forget(slot)
    assert uploads() == 0


@pytest.mark.parametrize(
    "camera", [{"yaw": 30}, {"yaw": 200, "pitch": 70}, {"projection": "perspective", "distance": 12, "pitch": 55}]
)
def test_culling_leaves_out_most_copies_and_no_pixel(draw, renderer, tmp_path, monkeypatch, camera):
    project = crowd(tmp_path, 1500, BARE | {"camera": camera | {"texels_per_metre": 12}}, reach=60)
    assert 0 < len(state_of(renderer, project).view.models_seen) < 750
    culled = draw({}, SIZE, project=project)
    renderer.forget()
    monkeypatch.setattr(Frustum, "sees", lambda _frustum, boxes, _reach: np.arange(boxes.shape[1]))
    assert np.array_equal(draw({}, SIZE, project=project), culled)
    renderer.forget()


def test_an_edit_remakes_only_its_own_part_of_the_scene(renderer, tmp_path):
    project = crowd(tmp_path, 20, {})
    project = tonewright.change(project, {"things": [*project.things, {"kind": "cottage"}]})

    def remade(changes):
        before, after = (state_of(renderer, each).scene for each in (project, tonewright.change(project, changes)))
        parts = ("models", "prop_pages", "sprites", "colouring", "atlas", "species", "lamps")
        return {name for name in parts if getattr(before, name) is not getattr(after, name)}

    assert remade({"camera.yaw": 10}) == set()
    assert remade({"light.hour": 18}) == {"colouring"}
    assert remade({"things.3.x": 1}) == {"models"}
    assert remade({"things.20.x": 1}) == {"prop_pages"}


def test_a_copy_keeps_its_id_whatever_is_culled(renderer, tmp_path):
    files = {"a": written(tmp_path / "a.obj", PYRAMID), "b": written(tmp_path / "b.obj", PYRAMID + "f 1 2 3\n")}
    project = staged(files, [{"x": 90}, {"model": "b", "x": -90}, {}])
    world = renderer.builder.build(Blueprint.of(project))
    for each in (renderer, FlatRenderer()):
        assert each.object_at(project, Shot(SIZE, 0, 1), world, (48, 32)) == FIRST_MODEL_OBJECT + 2


@pytest.mark.parametrize(("is_two_sided", "turn", "shows"), [(False, 0, True), (False, 180, False), (True, 180, True)])
def test_a_back_face_shows_only_if_the_material_says_so(draw, tmp_path, is_two_sided, turn, shows):
    project = staged(square(tmp_path, doubleSided=is_two_sided), [{"turn": turn}])
    assert draw({}, SIZE, project=project, view="mask").any() == shows


@pytest.mark.parametrize(("order", "shows"), [((0, 2, 1), False), ((1, 2, 0), True)])
def test_the_flat_renderer_hides_back_faces_too(draw, tmp_path, order, shows):
    project = staged(square(tmp_path, QUAD[:, order], {"baseColorFactor": [1, 0, 0, 1]}), [{}])
    project = tonewright.change(project, {"packs.models.colours": "exact"})
    is_up = np.cross(*np.diff(QUAD[:3, order], axis=0))[1] > 0
    flat = np.asarray(FlatRenderer().image(project, Shot(SIZE, 0, 1)))
    assert [picture[32, 48, 1] == 0 for picture in (flat, draw({}, SIZE, project=project, view="top"))] == [is_up] * 2
    assert is_up == shows


@pytest.mark.parametrize("hour", [12, 23])
def test_emission_ignores_the_hour(draw, tmp_path, hour):
    files = square(tmp_path, surface={"baseColorFactor": [0, 0, 0, 1]}, emissiveFactor=[1, 0.2158, 0])
    assert draw({"light.hour": hour}, SIZE, project=staged(files, [{}]))[32, 48].tolist() == [255, 128, 0]


def test_a_glow_on_white_keeps_its_hue(draw, tmp_path):
    red, green, blue = draw({}, SIZE, project=staged(square(tmp_path, emissiveFactor=[0, 1, 0]), [{}]))[32, 48]
    assert green == 255 and max(red, blue) < 200


def test_gltf_export_keeps_sides_and_glow_and_leaves_out_absent_land(tmp_path):
    strength = {"KHR_materials_emissive_strength": {"emissiveStrength": 4}}
    project = staged(square(tmp_path, emissiveFactor=[0.5, 0.25, 0], extensions=strength), [{}, {"x": 5}])
    tonewright.export(tonewright.change(project, {"creatures.wanderers": 0}), "gltf", tmp_path / "out.glb")
    model = read_model(tmp_path / "out.glb")
    assert (len(model.asset.meshes), len(model.triangles), model.two_sided) == (1, 4, 0)
    assert model.face_emission.tolist() == [[2, 1, 0]] * 4 and np.allclose(model.size, (7, 2, 0))
