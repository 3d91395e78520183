"""Plants and grass keep out of buildings, the land is levelled under them, and dragging one redoes little."""

import json

import numpy as np
import pytest
from houses import PLASTER, box, boxes_gltf, street

import tonewright
from assets import written
from tonewright.exchange.exports.gltf.sprites import fixed_spots
from tonewright.exchange.linking import Linker
from tonewright.projects.settings.things import Thing
from tonewright.render.camera import Shot
from tonewright.render.flat.renderer import FlatRenderer
from tonewright.shaders.constants import FIRST_SPRITE_OBJECT
from tonewright.world.build import Blueprint, WorldBuilder, land_of
from tonewright.world.cache import Cache
from tonewright.world.footprints.rectangles import distances, footprints_of
from tonewright.world.scene.build import scene_of
from tonewright.world.scene.models import FIRST_MODEL_OBJECT, Catalogue
from tonewright.world.scene.transforms import matrices_of

SIZE, BUILDER = (160, 120), WorldBuilder()
WOOD = {"terrain.cells": 32, "scatter": {"woodland": 1, "density": 2.5}, "camera.texels_per_metre": 4}
SHAPES = {
    "hollow": [((-4, 0, -4), (-3.8, 3, 4)), ((3.8, 0, -4), (4, 3, 4)), ((-4, 3, -4), (4, 3.2, 4))],
    "yard": [((-4, 0, -4), (-3, 3, 4)), ((3, 0, -4), (4, 3, 4)), ((-4, 0, -4), (4, 3, -3))],
    "tree": [((-0.3, 0, -0.3), (0.3, 3, 0.3)), ((-4, 3, -4), (4, 6, 4))],
    "paving": [((-8, 0, -8), (8, 0.02, 8))],
}


def with_shape(folder, name, things=({},), changes=()):
    file = written(folder / f"{name}.gltf", boxes_gltf(*(box(*each, PLASTER) for each in SHAPES[name])).text())
    return street(folder, WOOD | {"models.house.file": file} | dict(changes), things, "stage")


def scene(project):
    return scene_of(project, BUILDER.build(Blueprint.of(project)), Cache())


def covers(project, x, z):
    rectangles = footprints_of(project.things, Catalogue.of(project.models))
    return bool((distances(rectangles, np.array(x), np.array(z)) < 0.01).any())


def under(thing, across, along):
    """A grid of places in the thing's own axes."""
    grid = np.stack(np.meshgrid(np.linspace(-across, across, 9), 0, np.linspace(-along, along, 9)), -1).reshape(-1, 3)
    return np.add((grid @ matrices_of([thing])[0])[:, ::2], (thing.x, thing.z)).T


@pytest.mark.parametrize(
    ("name", "inside", "outside"),
    [("hollow", (0, 0), (5, 0)), ("yard", (3.5, 2), (0, 2)), ("tree", (0, 0), (2, 2)), ("paving", (7, -7), (9, 0))],
)
def test_a_footprint_is_what_stands_on_the_ground_or_is_roofed_between(tmp_path, name, inside, outside):
    random, project = np.random.default_rng(0), with_shape(tmp_path, name)
    for _ in range(8):
        pose = {"x": 3, "z": -2, "turn": random.uniform(0, 360), "stretch": random.uniform(0.8, 2, 3).tolist()}
        posed = tonewright.change(project, {"things.0": {"kind": "model", "model": "house", **pose}})
        places = np.array([inside, outside]) @ matrices_of(posed.things)[0, ::2, ::2] + (3, -2)
        assert [covers(posed, *place) for place in places] == [True, False]
    assert not covers(tonewright.change(project, {"things.0.lift": 4}), *inside)


@pytest.mark.parametrize("change", [{"scatter.avoids_things": False}, {"things.0.hidden": True}, {"things.0.lift": 9}])
def test_the_scatter_keeps_out_and_comes_back(tmp_path, change):
    project = with_shape(tmp_path, "paving", changes={"sprites.oak.model": "house"})

    def reaches(each):
        made = scene(each)
        models = made.models.copies["model_root"][made.models.ids > 0]
        return [np.abs(places[:, ::2]).max(1) for places in (fixed_spots(made)["position"], models)]

    for kept, every in zip(reaches(project), reaches(tonewright.change(project, change)), strict=True):
        assert kept.min() > 8 > every.min() and (kept > 16).sum() == (every > 16).sum() > 0


def test_neither_renderer_draws_a_plant_on_paving(renderer, tmp_path):
    project = with_shape(tmp_path, "paving", changes={"camera.target": (0, 0, 0), "look.kind": "plain"})
    world, shot = BUILDER.build(Blueprint.of(project)), Shot(SIZE, 0, 1, view="top")
    for each in (renderer, FlatRenderer()):
        kept, overgrown = (
            {each.object_at(shown, shot, world, (x, 42)) for x in range(60, 100, 4)}
            for shown in (project, tonewright.change(project, {"scatter.avoids_things": False}))
        )
        assert kept == {FIRST_MODEL_OBJECT} and FIRST_SPRITE_OBJECT <= min(overgrown) < FIRST_MODEL_OBJECT


def test_grass_is_cut_to_the_corners_of_paving_and_no_farther(draw, tmp_path):
    lawn = {"scatter": {"density": 0, "rocks": 0, "animals": 0}, "grass.blades": 20_000, "look.kind": "plain"}
    project = with_shape(tmp_path, "paving", [{"stretch": (1, 1, 0.25)}], lawn | {"camera.pitch": 89, "camera.yaw": 0})
    grows = (draw({}, SIZE, project=project) != draw({"grass.blades": 0}, SIZE, project=project)).any(-1)
    assert not grows[56:64, 52:108].any() and grows[36:46, 70:90].mean() > 0.2


def test_format_1_keeps_its_plants(tmp_path):
    for stated, avoids in ((1, False), (2, True)):
        project = tonewright.load(written(tmp_path / "old.tonewright", json.dumps({"format": stated})))
        assert project.scatter.avoids_things == avoids


@pytest.mark.parametrize("shape", ["terraced", "smooth"])
def test_the_land_is_level_under_a_building_and_as_it_was_far_off(tmp_path, shape):
    hills = {"terrain": {"shape": shape, "cells": 48, "levels": 14, "hills": 16, "river": {"width": 0}}}
    project, random, sloping = with_shape(tmp_path, "hollow", [], hills), np.random.default_rng(1), 0
    own = land_of(project)
    for x, z, turn in random.uniform((-20, -20, 0), (20, 20, 360), (12, 3)).tolist():
        thing = Thing(kind="model", model="house", x=x, z=z, turn=turn, levels_land=True)
        land, places = land_of(tonewright.change(project, {"things": [thing]})), under(thing, 4, 4)
        sloping += np.ptp(own.surface_at(*places)) > 0.5
        np.testing.assert_allclose(land.surface_at(*places), own.surface_at(np.array(x), np.array(z)), atol=1e-4)
        far = np.array([[x - 14], [z]])
        assert land.surface_at(*far) == own.surface_at(*far)
    assert sloping > 6


@pytest.mark.parametrize("shape", ["terraced", "smooth"])
def test_levelling_neither_fills_nor_spills_the_river(valley, shape):
    project, places = (
        tonewright.change(valley, {"terrain.shape": shape}),
        np.random.default_rng(2).uniform(-25, 25, (25, 2)),
    )
    things = [{"kind": "cottage", "x": x, "z": z, "levels_land": True} for x, z in places.tolist()]
    own, land = land_of(project), land_of(tonewright.change(project, {"things": things}))
    assert land != own and np.array_equal(land.wet, own.wet)


@pytest.fixture
def town(tmp_path):
    random, kinds = np.random.default_rng(3), ("model", "model", "cottage", "oak", "standing_stone")
    things = [
        {"kind": kinds[n % 5], "x": x, "z": z, "size": 0.3 if n > 4 else 1, "levels_land": n == 0}
        for n, (x, z) in enumerate(random.uniform(-20, 20, (200, 2)).tolist())
    ]
    changes = WOOD | {"terrain.levels": 6, "grass.blades": 2000}
    return Linker(pytest.fail).linked(street(tmp_path, changes, things, "valley"))


def test_each_frame_of_a_drag_equals_one_drawn_afresh(renderer, town):
    edits = [{f"things.{n}.x": x} for n in range(4) for x in (0, 3)]
    edits += [{"things.1.hidden": True}, {"things.2.lift": 4}, {"things.2.turn": 95}, {"things": town.things[1:]}]
    for edit in [{}, *edits]:
        town = tonewright.change(town, edit)
        world = BUILDER.build(Blueprint.of(town))
        following, alone = (renderer.draw(town, Shot(SIZE, 0, 1), world, slot).pixels() for slot in ("drag", "alone"))
        renderer.forget("alone")
        assert np.array_equal(following, alone), edit
    renderer.forget("drag")


def test_a_drag_keeps_the_world_and_the_other_pages(town):
    cache, world = Cache(), BUILDER.build(Blueprint.of(town))
    moved = tonewright.change(town, {"things.2.x": 1})
    before, after = (scene_of(each, world, cache) for each in (town, moved))
    assert Blueprint.of(moved) == world.blueprint
    for old, new in ((before.footprints.pages, after.footprints.pages), (before.prop_pages, after.prop_pages)):
        assert [a is b for a, b in zip(old, new, strict=True)] == [False, True, True, True]


def test_the_flat_renderer_bakes_only_the_pages_near_a_dragged_thing(tmp_path):
    project, flat, shot = street(tmp_path, {"camera.texels_per_metre": 16}), FlatRenderer(), Shot((700, 700), 0, 1)
    flat.image(project, shot)
    moved, whole = tonewright.change(project, {"things.0.x": 1}), flat.pages_baked
    assert flat.image(moved, shot) == FlatRenderer().image(moved, shot) and flat.pages_baked < 1.5 * whole
