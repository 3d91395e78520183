import tracemalloc

import numpy as np
import pytest

import tonewright
from tonewright.render.camera import Shot
from tonewright.render.flat.renderer import FlatRenderer
from tonewright.world.build import Blueprint
from tonewright.world.cache import Cache
from tonewright.world.ground.biomes import BIOMES
from tonewright.world.scene.colours import colouring_of

SIZE = (384, 256)


@pytest.fixture
def both(renderer):
    flat = FlatRenderer(renderer.builder)

    def both(project, changes, **shot):
        project, shot = tonewright.change(project, changes), Shot(SIZE, **{"scale": 1, "view": "top"} | shot)
        return [np.asarray(each.image(project, shot)).astype(float) for each in (renderer, flat)]

    return both


@pytest.mark.parametrize("biome", BIOMES)
@pytest.mark.sampled(3)
def test_the_renderers_agree_in_every_biome(both, frontier, biome):
    gl, flat = both(frontier, {"ground.biome": biome})
    assert np.abs((gl - flat).reshape(16, 16, 24, 16, 3).mean((1, 3))).mean() <= 4
    exact = both(frontier, {"ground.biome": biome, "ground.anti_repetition": False})[0]
    assert np.abs(exact - flat).mean() <= 2 < np.abs(gl - flat).mean()


@pytest.mark.parametrize(
    ("changes", "shot"),
    [
        ({"theme.preset": "winter"}, {"scale": 3, "pan": (41, -17)}),
        ({"light.hour": 17, "camera.texels_per_metre": 4}, {}),
        ({"camera.texels_per_metre": 2, "ground.edge": "horizon"}, {}),
        ({"camera.texels_per_metre": 2, "look.kind": "plain"}, {}),
    ],
)
def test_the_renderers_agree_on_a_painted_valley(both, valley, changes, shot):
    project = tonewright.paint(valley, "setting", [(8, 4)], parameter="theme.blend", size=20)
    project = tonewright.paint(
        tonewright.paint(project, "erase", [(-12, -8)], size=14), "road", [(-20, 0), (-4, -12)], size=3
    )
    project = tonewright.place(tonewright.paint(project, "setting", [(-8, 8)]), "stag", -6, -4, size=2)
    gl, flat = both(project, changes | {"ground.anti_repetition": False}, **shot)
    assert np.abs(gl - flat).mean() <= 2.5


def test_the_flat_pixel_look_keeps_to_the_palette(both, valley):
    flat, palette = both(valley, {})[1], colouring_of(valley, Cache()).palette
    assert set(map(tuple, flat.reshape(-1, 3))) <= set(map(tuple, palette))


def test_the_second_renderer_to_ask_builds_nothing(renderer, frontier):
    project = tonewright.change(frontier, {"ground.roughness": 0.41})
    renderer.image(project, Shot((32, 32)))
    world, builds = renderer.builder.build(Blueprint.of(project)), renderer.builder.cache.builds.copy()
    FlatRenderer(renderer.builder).image(project, Shot((32, 32)))
    assert renderer.builder.cache.builds == builds and renderer.builder.build(Blueprint.of(project)) is world


def test_a_cold_view_shows_at_once_and_fills_from_the_centre(valley):
    flat, shot = FlatRenderer(), Shot((640, 640), scale=1)
    world = flat.builder.build(Blueprint.of(valley))
    sketch, is_whole = flat.draw(valley, shot, world, budget=0)
    assert not is_whole and flat.pages_baked == 0 and len(np.unique(sketch)) > 9
    while not flat.pages_baked:
        partial = flat.draw(valley, shot, world, budget=0.004)[0]
    assert np.abs(np.argwhere((partial != sketch).any(-1)) - 320).max() <= 129
    assert np.abs(flat.draw(valley, shot, world)[0] - sketch.astype(float)).mean() < 30


def test_a_dab_bakes_only_the_pages_near_it_and_leaves_none_stale(frontier):
    flat, shot = FlatRenderer(), Shot((1000, 500), scale=1)
    flat.image(frontier, shot)
    for tool in ("material", "setting"):
        frontier, before = tonewright.paint(frontier, tool, [(-48, 30)], size=4), flat.pages_baked
        picture = flat.image(frontier, shot)
        assert 0 < flat.pages_baked - before <= 20
    assert picture == FlatRenderer(flat.builder).image(frontier, shot)


def test_a_huge_sprite_costs_only_what_shows_and_leaves_no_page_stale():
    view = {"camera.texels_per_metre": 48, "camera.target": (0, 0, -45)}
    project = tonewright.place(tonewright.load("empty", view), "oak", 0, 0, size=20)
    flat, shot = FlatRenderer(), Shot((96, 64), scale=1)
    first, moved = flat.image(project, shot), tonewright.change(project, {"things.0.x": 2})
    tracemalloc.start()
    second, peak = flat.image(moved, shot), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert first != second == FlatRenderer(flat.builder).image(moved, shot) and peak < 20e6


def test_grass_and_trees_keep_off_a_painted_path(draw, valley):
    paved = tonewright.paint(valley, "material", [(-60, 0), (60, 0)], size=120, softness=0)
    bare = {
        "scatter.density": 0,
        "sprites.reeds.enabled": False,
        "sprites.cattails.enabled": False,
        "sprites.lily_pads.enabled": False,
    }
    assert np.array_equal(
        draw(bare, project=paved), draw(bare | {"scatter.density": 1, "grass.blades": 54000}, project=paved)
    )


def test_the_horizon_meets_the_map_with_no_step(draw, frontier):
    scene = {
        "terrain.sea": 0,
        "terrain.cells": 40,
        "camera.target": (28, 0, 0),
        "scatter.density": 0,
        "light.shadows": 0,
    }
    picture = draw(scene, (200, 300), project=frontier, view="top").astype(float)
    steps = np.abs(np.diff(picture, axis=1)).mean((0, 2))
    assert steps[97:103].max() < 1.5 * np.median(steps) and picture[:, 150:].std() > 10
