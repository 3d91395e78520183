from itertools import combinations

import numpy as np
import pytest
from scipy import ndimage

import tonewright
from tonewright.projects.paintmap import Box
from tonewright.projects.settings.land import MATERIALS
from tonewright.world.build import Blueprint, WorldBuilder
from tonewright.world.ground.biomes import BIOMES, ROCK, tile_slopes
from tonewright.world.ground.coverage import REACH, SEARCH, Blending, auto_texels, coverage, signed_distances
from tonewright.world.ground.owner import build_ground
from tonewright.world.ground.textures import VARIANTS, material_texture

BLENDING = Blending(8, 0.7, 0.3)


def blobs(seed, side, kinds):
    random = np.random.default_rng(seed)
    return np.argmax([ndimage.gaussian_filter(random.random((side, side)), 3) for _ in range(kinds)], 0).astype(
        np.uint8
    )


def field_of(tiles, blending=BLENDING):
    box = Box(-7, 3, len(tiles) - 7, len(tiles) + 3)
    return build_ground(0, box, tiles, blending).coverage_in(box)


@pytest.mark.parametrize("seed", range(4))
def test_distances_equal_brute_force(seed):
    inside = np.random.default_rng(seed).random((14, 17)) < (0.04, 0.3, 0.6, 0.97)[seed]
    points = np.indices(inside.shape).reshape(2, -1).T
    gaps = np.linalg.norm(points[:, None] - points, axis=-1)
    nearest = np.where(inside.ravel()[:, None] != inside.ravel(), gaps, np.inf).min(1).reshape(inside.shape)
    expected = (np.minimum(nearest, SEARCH + 1) - 0.5) * np.where(inside, 1, -1)
    np.testing.assert_allclose(signed_distances(inside), expected[SEARCH:-SEARCH, SEARCH:-SEARCH], atol=1e-6)


def test_a_round_island_has_round_contours():
    field = field_of((np.hypot(*(np.indices((48, 48)) - 23.5)) < 17).astype(np.uint8))[..., 1]
    rows, columns = np.nonzero((field > 60) & (field < 195))
    place = (columns - 191.5 + 1j * (rows - 191.5)) / 8
    assert np.abs(place).mean() == pytest.approx(17, abs=0.15) and np.abs(place).std() < 0.5
    for lobes in (4, 8):  # a diamond or a square, and an octagon
        assert abs(((np.abs(place) - np.abs(place).mean()) * np.exp(1j * lobes * np.angle(place))).mean()) < 0.06


def direction_peak(field):
    """How much commoner the commonest border direction is than the mean."""
    dz, dx = (ndimage.gaussian_filter(field.astype(float), 1.5, order=order) for order in ((1, 0), (0, 1)))
    counts = np.bincount((np.rint(np.arctan2(dz, dx) / np.pi * 16).astype(int) % 16).ravel(), np.hypot(dx, dz).ravel())
    return counts.max() / counts.mean()


def test_border_directions_favour_no_axis_or_diagonal():
    tiles = blobs(1, 200, 2)
    assert direction_peak(field_of(tiles)[..., 1]) < 1.1 < 2 < direction_peak(np.kron(tiles * 255, np.ones((8, 8))))


@pytest.mark.parametrize("texels", [4, 6, 8])
def test_pages_meet_without_seams(texels):
    tiles, blending = blobs(2, 70, 9), Blending(texels, 1, 0.5)
    whole = coverage(np.pad(tiles, REACH, "edge"), Box(-7, 3, 63, 73), blending)
    assert np.abs(field_of(tiles, blending).astype(int) - whole).max() <= 1
    assert whole.sum(-1).max() <= 259


def test_a_local_update_equals_a_full_rebuild():
    tiles, box, random = blobs(3, 70, 4), Box(-7, 3, 63, 73), np.random.default_rng(0)
    ground = build_ground(0, box, tiles, BLENDING)
    for row, column, material in ((30, 31, 8), (0, 67, 5), *random.integers(0, (68, 68, 9), (8, 3))):
        tiles = tiles.copy()
        tiles[row : row + 3, column : column + 3] = material
        earlier, ground = ground, build_ground(0, box, tiles, BLENDING, ground)
        assert len(set(ground.pages) - set(earlier.pages)) <= 4
    assert np.abs(ground.coverage_in(box).astype(int) - field_of(tiles)).max() <= 1


def test_auto_resolution_drops_with_size():
    assert [auto_texels(tiles) for tiles in (128, 129, 176, 177, 1024)] == [8, 6, 6, 4, 4] and auto_texels(256, 8) == 8


@pytest.mark.parametrize("material", MATERIALS)
def test_textures_tile_and_their_variants_differ(material):
    tones = [material_texture(material, variant)[..., 0].astype(float) for variant in range(VARIANTS)]
    for axis in (0, 1):
        steps = np.abs(np.array(tones) - np.roll(tones, 1, axis + 1)).mean((0, 2 - axis))
        assert 0 < steps[0] <= steps[1:].max() * 1.1
    assert all((first != second).mean() > 0.05 for first, second in combinations(tones, 2))


def test_biomes_differ_in_materials_and_layout(frontier):
    builder, small = (
        WorldBuilder(),
        tonewright.change(frontier, {"terrain.cells": 80, "terrain.sea": 0, "ground.roads": 0}),
    )
    maps = [
        builder.build(Blueprint.of(tonewright.change(small, {"ground.biome": name}))).ground.tiles for name in BIOMES
    ]
    assert len(maps) == 9 and set(np.unique(maps)) == set(range(len(MATERIALS)))
    for first, second in combinations(maps, 2):
        assert (first != second).mean() > 0.15
        assert len(np.unique(first * 16 + second)) > max(
            len(np.unique(each)) for each in (first, second)
        )  # not a renaming


def test_steep_faces_show_rock_whatever_is_painted(frontier):
    hill = tonewright.paint(frontier, "raise", [(-20, 10)], size=14, softness=0.4)
    world = WorldBuilder().build(
        Blueprint.of(tonewright.paint(hill, "material", [(-20, 10)], size=70, material="dirt"))
    )
    near = Box(-24, -3, -4, 17)
    slopes, tiles = (grid[near.within(world.ground.box)] for grid in (tile_slopes(world.land), world.ground.tiles))
    assert (tiles[slopes > 1] == ROCK).all() and (tiles[slopes < 0.9] == MATERIALS.index("dirt")).all()
    assert np.median(world.ground.coverage_in(near).sum(-1)[4::8, 4::8][slopes > 1.3]) < 30


def test_a_reloaded_map_never_gets_a_stale_field(frontier, tmp_path):
    builder, path = WorldBuilder(), tmp_path / "map.tonewright"
    for material in ("snow", "mud", "snow"):
        tonewright.save(tonewright.paint(frontier, "material", [(-20, 10)], size=9, material=material), path)
        ground = builder.build(Blueprint.of(tonewright.load(path))).ground
        assert ground.coverage_in(Box(-15, 7, -14, 8))[4, 4].argmax() == MATERIALS.index(material)


def test_a_road_joins_its_ends_and_a_fill_keeps_to_its_patch(valley):
    builder = WorldBuilder()
    paved = tonewright.paint(valley, "road", [(-30, -5), (0, 0), (-10, -30)], size=2)
    tiles = builder.build(Blueprint.of(paved)).ground.tiles
    pieces, count = ndimage.label(tiles == MATERIALS.index("dirt"))
    assert count == 1 and pieces[36, 18] == pieces[18, 32] == 1
    filled = builder.build(Blueprint.of(tonewright.paint(paved, "fill", [(-30, -5)], material="gravel"))).ground.tiles
    assert np.array_equal(filled != tiles, pieces == 1)
