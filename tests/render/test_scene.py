"""What a scene shows: things apart from paint, and no land."""

import json

import numpy as np
import pytest

import tonewright
from assets import PYRAMID, hill, png_of, written
from tonewright.render.camera import Shot
from tonewright.render.flat.renderer import FlatRenderer
from tonewright.render.looks.palette import palette_uniforms
from tonewright.world.brushes.brush import TOOL_NAMES
from tonewright.world.build import Blueprint
from tonewright.world.colour.palette import candidate_lookup

COTTAGE, SIZE = {"things": [{"kind": "cottage"}], "camera.target": (0, 2, 0), "camera.texels_per_metre": 6}, (160, 90)


@pytest.mark.parametrize("hiding", [{"paint.visible": False}, {"paint.opacity": 0}])
def test_things_stay_when_paint_is_hidden(draw, hiding):
    assert np.array_equal(draw(COTTAGE | hiding, SIZE), draw(COTTAGE, SIZE))
    assert np.array_equal(draw(COTTAGE | {"show_things": False}, SIZE), draw(COTTAGE | {"things": []}, SIZE))
    assert not np.array_equal(draw(COTTAGE | {"show_things": False}, SIZE), draw(COTTAGE, SIZE))


@pytest.mark.parametrize(
    ("stated", "paint", "shows"),
    [
        (1, {}, True),
        (1, {"visible": False}, False),
        (1, {"Opacity": 0}, False),
        (1, {"opacity": 0.1}, True),
        (2, {"visible": False}, True),
    ],
)
def test_format_1_keeps_its_things_hidden_with_its_paint(tmp_path, stated, paint, shows):
    stored = {"format": stated, "paint": paint, "things": [{"kind": "cottage"}]}
    project = tonewright.load(written(tmp_path / "old.tonewright", json.dumps(stored)))
    assert (project.show_things, len(project.things)) == (shows, 1)
    tonewright.save(project, tmp_path / "new.tonewright")
    assert tonewright.load(tmp_path / "new.tonewright") == project


@pytest.mark.parametrize("example", tonewright.examples())
def test_with_no_land_nothing_is_drawn(draw, example):
    empty = {"terrain.shape": "none", "things": [], "birds.count": 60, "creatures.wanderers": 0, "weather": {}}
    project = tonewright.load(example, empty)
    assert not draw({}, SIZE, project=project, view="mask").any()
    assert not np.asarray(FlatRenderer().image(project, Shot(SIZE, view="mask"))).any()


def test_with_no_land_a_thing_looks_the_same_anywhere(draw):
    def drawn(x):
        place = {"things": [{"kind": "plinth", "x": x}], "camera.target": (x, 1, 0), "camera.yaw": 0}
        return draw(
            place | {"terrain.shape": "none", "birds.count": 0, "camera.texels_per_metre": 8}, SIZE, view="mask"
        )

    assert drawn(0).any() and np.array_equal(drawn(0), drawn(400))


def test_importing_a_heightmap_brings_the_land_back(tmp_path):
    project = tonewright.load("stage", {"terrain.shape": "none"})
    file = written(tmp_path / "hill.png", png_of(np.uint8(255 * hill() / hill().max())))
    assert tonewright.import_file(project, file, "heightmap").terrain.shape == "terraced"


@pytest.mark.parametrize("count", [4, 60, 256])
def test_the_gpu_finds_the_same_palette_candidates_as_numpy(renderer, valley, count):
    colours = [f"#{code:06x}" for code in np.random.default_rng(count).choice(1 << 24, count, replace=False)]
    project = tonewright.change(valley, {"look.pixel.palette": colours})
    state = renderer.state(project, Shot(SIZE), renderer.builder.build(Blueprint.of(project)))
    expected = candidate_lookup(state.scene.colouring.palette, project.look.pixel.chroma_weight)
    found = np.frombuffer(palette_uniforms(state)["palette_candidates"].texture.read(), np.uint8)
    # Two entries at almost one distance may swap, in single precision.
    assert (np.sort(found.reshape(expected.shape)) != np.sort(expected)).any(-1).sum() <= 3


@pytest.fixture
def far_from_land(tmp_path):
    empty = {"terrain.shape": "none", "things": [], "camera.target": (300, 0, -300)}
    return tonewright.import_file(tonewright.load("stage", empty), written(tmp_path / "pyramid.obj", PYRAMID))


def test_with_no_land_models_are_imported_scattered_and_erased_anywhere(far_from_land):
    assert [(thing.x, thing.z) for thing in far_from_land.things] == [(300, -300)]
    stroke = [(320, -300), (380, -300)]
    scattered = tonewright.paint(far_from_land, "scatter", stroke, model="pyramid", size=20)
    assert len(scattered.things) > 10 and all(310 <= thing.x <= 390 for thing in scattered.things[1:])
    assert tonewright.paint(scattered, "erase", stroke, model="pyramid", size=30, softness=0) == far_from_land
    assert tonewright.paint(far_from_land, "erase", [(0, 0)]) == far_from_land


@pytest.mark.parametrize("tool", [tool for tool in TOOL_NAMES if tool != "erase"])
def test_with_no_land_its_brushes_are_refused(far_from_land, tool):
    with pytest.raises(tonewright.TonewrightError, match="needs land"):
        tonewright.paint(far_from_land, tool, [(0, 0)])


def test_with_no_land_there_are_no_maps(far_from_land, tmp_path):
    with pytest.raises(tonewright.TonewrightError, match="no land"):
        tonewright.export(far_from_land, "maps", tmp_path / "maps")
    assert not (tmp_path / "maps").exists()
