"""Models that take a species' place in the scatter."""

import numpy as np
import pytest

import tonewright
from assets import PYRAMID, written
from tonewright.exchange.exports.gltf.sprites import fixed_spots
from tonewright.exchange.linking import Linker
from tonewright.projects.asset_edits import without_asset
from tonewright.projects.errors import SettingError
from tonewright.projects.limits import MAX_THINGS
from tonewright.projects.settings.life import SPRITE_NAMES
from tonewright.render.camera import Shot
from tonewright.render.flat.local import FlatScene
from tonewright.render.flat.renderer import FlatRenderer
from tonewright.render.flat.sprites import standing
from tonewright.render.passes.order import draw_scene
from tonewright.shaders.constants import FIRST_SPRITE_OBJECT
from tonewright.world.build import Blueprint, WorldBuilder
from tonewright.world.cache import Cache
from tonewright.world.scene import stand_ins
from tonewright.world.scene.build import scene_of
from tonewright.world.scene.models import FIRST_MODEL_OBJECT

OAK, BUILDER = SPRITE_NAMES.index("oak"), WorldBuilder()
SWAP = {"sprites.oak.model": "cone"}


@pytest.fixture
def wood(tmp_path):
    models = {"cone": {"file": written(tmp_path / "cone.obj", PYRAMID), "scale": 2}}
    changes = {"terrain.cells": 48, "theme.preset": "temperate", "models": models, "camera.texels_per_metre": 4}
    return Linker(pytest.fail).linked(tonewright.load("valley", changes))


def scene(project, cache=None):
    return scene_of(project, BUILDER.build(Blueprint.of(project)), cache or Cache())


def oaks(project):
    flat = FlatScene.of(scene(project), 16, np.empty((0, 4)))
    sprites = standing(flat, fixed_spots(flat))
    return {tuple(each) for each in sprites["position"][sprites["sprite"] == OAK].round(2).tolist()}


def cones(project):
    return {tuple(each) for each in scene(project).models.copies["model_root"].astype(float).round(2).tolist()}


EDITS = {
    "plain": lambda project: project,
    "dense": lambda project: tonewright.change(project, {"scatter.density": 2, "sprites.oak.density": 1.5}),
    "two themes": lambda project: tonewright.change(project, {"theme.second": "winter", "theme.blend": 0.5}),
    "erased": lambda project: tonewright.paint(project, "erase", [(-30, 10), (30, 10)], size=30),
    "painted": lambda project: tonewright.paint(project, "scatter", [(-30, 10), (30, 10)], size=20, sprite="oak"),
}


@pytest.mark.parametrize("edit", EDITS)
def test_copies_stand_exactly_where_the_sprites_stood(wood, edit):
    project = EDITS[edit](wood)
    swapped = tonewright.change(project, SWAP)
    assert len(oaks(project)) > 5 and cones(swapped) == oaks(project) and not oaks(swapped)
    assert edit == "plain" or oaks(project) != oaks(wood)


def test_copies_differ_in_turn_and_a_little_in_size_and_are_no_things(wood):
    models = scene(tonewright.change(wood, SWAP)).models
    sizes, across = models.copies["model_matrix"][:, 1, 1] / 2, models.copies["model_matrix"][:, 0]
    assert 0.85 <= sizes.min() < 0.95 and 1.05 < sizes.max() <= 1.15
    assert np.ptp(np.arctan2(across[:, 2], across[:, 0])) > 4
    assert models.names == ("cone",) and models.ids.min() >= MAX_THINGS


def test_both_renderers_draw_the_model_and_not_the_sprite(wood, renderer):
    def seen(project):
        world, shot, flat = BUILDER.build(Blueprint.of(project)), Shot((160, 120), 0, 1), FlatRenderer()
        depths = np.frombuffer(draw_scene(renderer.state(project, shot, world)).depth.read(), np.float32)
        flat.image(project, shot, world)
        pages = np.stack([page.objects for shelf in flat._shelves.values() for page in shelf.pages.values()])
        return [
            (bool((each == FIRST_SPRITE_OBJECT + OAK).any()), bool((each >= FIRST_MODEL_OBJECT + MAX_THINGS).any()))
            for each in (depths[1::2], pages)
        ]

    assert seen(wood) == [(True, False)] * 2
    assert seen(tonewright.change(EDITS["painted"](wood), SWAP)) == [(False, True)] * 2
    assert seen(tonewright.change(wood, SWAP | {"things": [{"kind": "oak"}]})) == [(True, True)] * 2


def test_too_many_are_thinned_over_the_whole_world(wood, monkeypatch):
    project = tonewright.change(wood, {"sprites.tuft.model": "cone"})
    whole = cones(project)
    monkeypatch.setattr(stand_ins, "MAX_STAND_INS", 60)
    few = cones(project)
    assert len(few) == 60 and few < whole
    assert (np.ptp([*few], axis=0) > 0.8 * np.ptp([*whole], axis=0))[::2].all()


def test_an_unknown_model_is_refused_and_a_removed_one_is_let_go(wood):
    with pytest.raises(SettingError, match=r"sprites\.oak\.model: 'come' is not one of the project's models.*cone"):
        tonewright.change(wood, {"sprites.oak.model": "come"})
    assert without_asset(tonewright.change(wood, SWAP), ("models", "cone", "file")).sprites["oak"].model is None
