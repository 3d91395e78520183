"""Where imports land, what is guessed of them, and what an export spares."""

import numpy as np
import pytest
from houses import PLASTER, box, boxes_gltf
from PIL import Image

import tonewright
from assets import written
from tonewright.exchange.exports.animation.motion import Motion
from tonewright.exchange.linking import Linker, needs
from tonewright.render.camera import Shot
from tonewright.world.build import land_of
from tonewright.world.land.terrain import generate_land
from tonewright.world.land.tilemap import mapped_heights
from tonewright.world.scene.layout import Layout
from tonewright.world.scene.raycast import UP, Ray, first_hit
from tonewright.world.scene.siting import radius_of


@pytest.fixture
def model(tmp_path):
    (path := tmp_path / "a.obj").write_text("v 0 0 0\nv 4 0 0\nv 0 4 0\nv 0 0 4\nf 1 2 3\nf 2 4 3\nf 4 1 3\n")
    return path


def figures(path, columns, rows):
    cell = np.zeros((16, 16, 4), np.uint8)
    cell[2:9, 4:12], cell[9:15, 5:11] = (200, 40, 40, 255), (40, 60, 200, 255)
    Image.fromarray(np.tile(cell, (rows, columns, 1))).save(path)
    return path


def least_gap(project):
    x, z, radius = np.transpose([(each.x, each.z, radius_of(project, each)) for each in project.things])
    gaps = np.hypot(x - x[:, None], z - z[:, None]) - radius - radius[:, None]
    return gaps[0, 1:].min()


def test_a_turntable_turns_about_the_model_on_a_plinth(model):
    stage = tonewright.import_file(tonewright.load("stage", {"export.animation.motion": "turntable"}), model)
    turned, _ = Motion(stage, Shot((64, 64))).frame(20, generate_land(stage.seed, stage.terrain))
    assert turned.camera.target == pytest.approx(stage.camera.target, abs=0.01)


def test_imports_and_scattered_models_keep_clear_of_what_stands(valley, model, tmp_path):
    placed = tonewright.import_file(valley, model)
    assert least_gap(tonewright.import_file(placed, figures(tmp_path / "a.png", 1, 1))) >= 0
    x, z = placed.things[0].x, placed.things[0].z
    scattered = tonewright.paint(placed, "scatter", [(x - 9, z), (x + 9, z)], model="a", strength=1, size=14)
    assert len(scattered.things) > 2 and least_gap(scattered) > -0.25 * radius_of(placed, placed.things[0])


@pytest.mark.parametrize(("columns", "rows"), [(1, 1), (4, 1), (1, 3), (3, 5)])
def test_a_grid_and_two_colours_are_guessed(valley, tmp_path, columns, rows):
    sprite = tonewright.import_file(valley, figures(tmp_path / "a.png", columns, rows), "sprite").sprites["own_1"]
    assert (sprite.indexing.columns, sprite.indexing.rows) == (columns, rows)
    assert len(set(sprite.ramps)) == 2 and "water" in sprite.ramps


@pytest.mark.parametrize(("fit", "share"), [("pad", 1 / 64), ("crop", 1 / 4), ("stretch", 1 / 16), ("mirror", 1 / 16)])
def test_an_oblong_heightmap_is_fitted_as_asked(valley, tmp_path, fit, share):
    hill = np.zeros((64, 256), np.uint8)
    hill[16:48, 112:144] = 255
    Image.fromarray(hill).save(tmp_path / "a.png")
    project = tonewright.import_file(tonewright.change(valley, {"terrain.fit": fit}), tmp_path / "a.png", "heightmap")
    assert mapped_heights(project.terrain).mean() == pytest.approx(share, rel=0.1)


def test_an_export_never_replaces_a_linked_file(valley, tmp_path):
    art = figures(tmp_path / "a.png", 1, 1)
    before, project = art.read_bytes(), tonewright.import_file(valley, art)
    with pytest.raises(tonewright.TonewrightError, match="links to this file"):
        tonewright.export(project, "atlas", art)
    assert art.read_bytes() == before and list(tmp_path.iterdir()) == [art]


def test_frames_left_from_a_longer_take_are_named(valley, tmp_path):
    small = {"terrain.cells": 16, "output": {"width": 32, "height": 32}, "export.animation.seconds": 1}
    with tonewright.Renderer("flat") as renderer:

        def take(rate):
            project = tonewright.change(valley, small | {"export.animation.rate": rate})
            return tonewright.export(project, "animation", f"{tmp_path}/take.v2/", renderer=renderer)

        assert take(3)[0] == tmp_path / "take.v2/0001.png"
        with pytest.warns(match="0003.png: this frame"):
            take(2)


def test_a_link_is_broken_only_while_its_file_is(valley, model):
    project, linker, content = tonewright.import_file(valley, model), Linker(lambda _: None), model.read_text()
    states = []
    for change in (lambda: None, model.unlink, lambda: model.write_text(content)):
        change()
        states.append(linker.is_broken(next(needs(linker.linked(project)))))
    assert states == [False, True, False]


@pytest.mark.parametrize("example", ["crypt", "empty"])
def test_a_model_imported_into_a_room_stands_on_its_floor(example, tmp_path):
    room = tonewright.load(example)
    if example == "empty":
        slab = written(tmp_path / "slab.gltf", boxes_gltf(box((-6, 0, -6), (6, 0.25, 6), PLASTER)).text())
        room = tonewright.import_file(room, slab)
    figure = written(tmp_path / "figure.gltf", boxes_gltf(box((-0.5, 0, -0.3), (0.5, 1.8, 0.3), PLASTER)).text())
    room = tonewright.import_file(room, figure)
    layout = Layout.of(room, land_of(room))
    hit = first_hit(layout, Ray(layout.centres[-1], -UP, 0), np.arange(len(room.things)) < len(room.things) - 1)
    assert room.things[hit.thing].model in ("slab", "floor", "dais")
    assert layout.origins[-1, 1] == pytest.approx(hit.point[1], abs=0.005)
