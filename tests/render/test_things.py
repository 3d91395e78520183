"""What is set on a thing or a model holds in every picture and every export."""

import numpy as np
import pytest
from PIL import Image

import tonewright
from assets import Gltf, written
from model_files import CUBE
from tonewright.exchange.exports.kinds import EXPORTERS
from tonewright.exchange.formats.models.reader import read_model
from tonewright.exchange.linking import Linker
from tonewright.projects.settings.things import Thing
from tonewright.render.camera import Shot
from tonewright.render.flat.renderer import FlatRenderer
from tonewright.world.build import Blueprint
from tonewright.world.scene.models import FIRST_MODEL_OBJECT
from tonewright.world.scene.transforms import matrices_of

SIZE = (160, 120)
TOWER, WING = CUBE * (2, 4, 2) + (0, 2, 0), CUBE * (3, 1, 1) + (2.5, 0.5, 0)
POSE = {"turn": 40, "tilt": 25, "roll": -30, "stretch": (1.5, 0.7, 1.1), "lift": 2}
STAGE = {
    "terrain.cells": 16,
    "look.kind": "plain",
    "camera.texels_per_metre": 8,
    "packs.models": {"colours": "exact"},
    "export.sheet.directions": 2,
    "export.animation": {"seconds": 0.1, "rate": 20},
    "output": {"width": 96, "height": 64},
}


def staged(folder, things, parts=None, changes=(), **settings):
    parts = parts or {"tower": TOWER, "wing": WING}
    file = Gltf().coloured({"baseColorFactor": [0.8, 0.2, 0.1, 1]})
    meshes = [
        {"primitives": [{"attributes": {"POSITION": file.accessor(each)}, "material": 0}]} for each in parts.values()
    ]
    nodes = [{"name": name, "mesh": n} for n, name in enumerate(parts)]
    file.json |= {"meshes": meshes, "nodes": nodes, "scenes": [{"nodes": list(range(len(parts)))}]}
    path = written(folder / f"{len(list(folder.iterdir()))}.gltf", file.text())
    things = [{"kind": "model", "model": "keep"} | thing for thing in things]
    own = {"models": {"keep": {"file": path, "origin": "file", **settings}}, "things": things}
    return Linker(pytest.fail).linked(tonewright.load("stage", STAGE | own | dict(changes)))


def exported(project, kind, path):
    tonewright.export(project, kind, path)
    return path


def gltf_points(project, folder):
    model = read_model(exported(project, "gltf", folder / "scene.glb"))
    return model.vertices["position"][model.triangles.ravel()] - model.origin


def alike(first, second):
    return (np.abs(np.asarray(first, int) - second).max(-1) <= 8).mean() > 0.997


def pairs(folder):
    """Projects that should be one scene."""
    baked = {"whole": np.concatenate([TOWER, WING]) @ matrices_of([Thing(**POSE)])[0]}
    others = [{"kind": kind, "hidden": True, "levels_land": True} for kind in ("model", "cottage", "oak", "walker")]
    return {
        "posed": (staged(folder, [POSE]), staged(folder, [{"lift": POSE["lift"]}], baked)),
        "part hidden": (staged(folder, [POSE], hidden=["tower"]), staged(folder, [POSE], {"wing": WING})),
        "hidden": (staged(folder, [{"x": 5}, *others]), staged(folder, [{"x": 5}])),
    }


@pytest.mark.parametrize("case", ["posed", "part hidden", "hidden"])
def test_it_holds_in_both_renderers_in_shadows_and_in_gltf(draw, tmp_path, case):
    (ours, theirs), plain = pairs(tmp_path)[case], staged(tmp_path, [{}])
    for drawn in (
        lambda project: draw({}, SIZE, project=project),
        lambda project: np.asarray(FlatRenderer().image(project, Shot(SIZE, 0, 1))),
    ):
        assert alike(drawn(ours), drawn(theirs)) and not alike(drawn(ours), drawn(plain))
    first, second = (np.sort(gltf_points(each, tmp_path), 0) for each in (ours, theirs))
    np.testing.assert_allclose(first, second, atol=1e-3)


@pytest.mark.parametrize("kind", ["cottage", "oak"])
def test_a_lifted_thing_rises_in_gltf_and_its_shadow_moves(draw, tmp_path, kind):
    low, high = (staged(tmp_path, [{"kind": kind, "lift": lift}]) for lift in (0, 3))
    assert np.ptp(gltf_points(high, tmp_path)[:, 1]) - np.ptp(gltf_points(low, tmp_path)[:, 1]) == pytest.approx(
        3, 1e-3
    )
    steep = {"camera.pitch": 89, "light.sun.elevation": 40}
    assert not alike(draw(steep, SIZE, project=low), draw(steep, SIZE, project=high))


@pytest.mark.parametrize(("lifts", "seen"), [((3, 0), 0), ((0, 3), 1), ((-9, -8), None)])
def test_from_above_the_highest_shows_and_the_buried_does_not(renderer, tmp_path, lifts, seen):
    project = staged(tmp_path, [{"lift": lift} for lift in lifts])
    world = renderer.builder.build(Blueprint.of(project))
    for each in (renderer, FlatRenderer()):
        found = each.object_at(project, Shot(SIZE, 0, 1, view="top"), world, (80, 60)) - FIRST_MODEL_OBJECT
        assert found < 0 if seen is None else found == seen


def test_a_sheet_shows_its_subject_whole_and_alone(tmp_path):
    def sheet(thing, changes=()):
        with Image.open(exported(staged(tmp_path, [thing], changes=changes), "sheet", tmp_path / "sheet.png")) as strip:
            return np.asarray(strip)

    plain, wood = sheet({}), {"sprites.oak.model": "keep", "scatter": {"woodland": 1, "density": 2.5}}
    for same in (sheet({"hidden": True, "lift": 5}), sheet({}, {"show_things": False}), sheet({}, wood)):
        assert np.array_equal(same, plain)
    assert len(sheet({"stretch": (1, 4, 1)})) > 3 * len(plain)
    assert sheet({"roll": 180}, {"export.sheet.frame": 48}).shape == (48, 96, 4)


def test_a_model_with_every_part_hidden_draws_nothing(draw, tmp_path):
    project = staged(tmp_path, [{"levels_land": True}], hidden=["tower", "wing"])
    assert np.array_equal(draw({}, SIZE, project=project), draw({"things": []}, SIZE, project=project))
    assert len(gltf_points(project, tmp_path)) >= len(gltf_points(staged(tmp_path, []), tmp_path))


@pytest.mark.parametrize(
    "things", [[], [POSE, {"kind": "willow", "x": 9}, {"kind": "fox"}, {"kind": "lamp", "light": 4}]]
)
@pytest.mark.parametrize("kind", [kind for kind in EXPORTERS if kind != "maps"])
def test_with_no_land_every_other_export_works(tmp_path, kind, things):
    project = staged(tmp_path, things, changes={"terrain.shape": "none", "look.kind": "pixel"})
    paths = tonewright.export(project, kind, tmp_path / ("out" + "".join(EXPORTERS[kind].suffixes[:1])))
    assert paths and all(path.stat().st_size for path in paths)


def test_with_no_land_gltf_holds_only_the_things(tmp_path):
    lively = {"terrain.shape": "none", "scatter": {}, "birds.count": 50, "grass.blades": 500, "terrain.sea": 0.5}
    assert len(gltf_points(staged(tmp_path, [{}], changes=lively), tmp_path)) == len(TOWER) + len(WING)
