from dataclasses import replace

import numpy as np
import pytest

from tonewright.world.land.grid import CELL, Land
from tonewright.world.land.mesh import CORNERS, cutaway_mesh, terrace_mesh

STEP, FIRST, FLOOR = 1.5, (-3, 2), -2.0
EVERY_CASE = pytest.mark.parametrize("case", range(16))
DIAGONALS = (0b0101, 0b1010)


def one_cell(case):
    levels = np.zeros((2, 2), int)
    for bit, (x, z) in enumerate(CORNERS.astype(int)):
        levels[z, x] = case >> bit & 1
    return levels


def random_levels(seed):
    return np.random.default_rng(seed).integers(0, 2 + seed % 4, (5, 7))


def land_of(levels):
    return Land(levels, np.full(levels.shape, -1), np.zeros((*levels.shape, 2)), FIRST, STEP)


def triangles(mesh):
    return mesh["position"].reshape(-1, 3, 3).astype(float)


def area_vectors(corners):
    return np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]) / 2


def first_hits(mesh, origins, directions):
    """How far each ray goes before it meets the mesh, and whether it meets the front of a triangle."""
    a, b, c = np.moveaxis(triangles(mesh), 1, 0)
    normals, offsets = np.cross(b - a, c - a), origins[:, None] - a
    facing, turned = -directions @ normals.T, np.cross(offsets, directions[:, None])
    with np.errstate(divide="ignore", invalid="ignore"):
        u, v, distance = (
            (left * right).sum(-1) / facing for left, right in ((turned, c - a), (turned, a - b), (offsets, normals))
        )
        distance = np.where((u >= 0) & (v >= 0) & (u + v <= 1) & (distance > 0), distance, np.inf)
    return distance.min(1), facing[np.arange(len(origins)), distance.argmin(1)] > 0


def points_on(land, count):
    return np.random.default_rng(0).uniform(land.low, land.high, (count, 2)).T


GRIDS = pytest.mark.parametrize(
    "levels",
    [pytest.param(one_cell(case), id=f"case {case}") for case in range(16)]
    + [pytest.param(random_levels(seed), id=f"random {seed}") for seed in range(8)],
)


@GRIDS
def test_winding_agrees_with_unit_normals(levels):
    mesh = np.concatenate(
        [terrace_mesh(levels, FIRST, STEP), cutaway_mesh(levels * 0 + FLOOR, levels * STEP, FIRST, (True,) * 4)]
    )
    areas = area_vectors(triangles(mesh))
    facing = areas / np.linalg.norm(areas, axis=1, keepdims=True)
    np.testing.assert_allclose(mesh["normal"], np.repeat(facing, 3, 0), atol=1e-3)


@GRIDS
def test_walls_have_ground_behind_them_and_air_in_front(levels):
    mesh, land = terrace_mesh(levels, FIRST, STEP), land_of(levels)
    is_wall = mesh["normal"][::3, 1] == 0
    centres, normals = triangles(mesh).mean(1)[is_wall], mesh["normal"][::3][is_wall]
    assert is_wall.any() == (np.ptp(levels) > 0)
    for side, is_air in ((1, True), (-1, False)):
        x, y, z = (centres + side * 0.01 * normals).T
        assert ((y > land.surface_at(x, z)) == is_air).all()


@GRIDS
def test_from_above_tops_cover_the_grid_at_the_heights_that_the_land_reports(levels):
    land = land_of(levels)
    x, z = points_on(land, 300)
    origins = np.stack([x, np.full_like(x, 50), z], 1)
    distance, is_front = first_hits(terrace_mesh(levels, FIRST, STEP), origins, np.tile([0, -1.0, 0], (len(x), 1)))
    np.testing.assert_allclose(50 - distance, land.level_at(x, z) * STEP, atol=1e-4)
    assert is_front.all()


@GRIDS
def test_no_line_of_sight_gets_inside_the_land(levels):
    sides = cutaway_mesh(levels * 0 + FLOOR, levels * STEP, FIRST, (True,) * 4)
    mesh = np.concatenate([terrace_mesh(levels, FIRST, STEP), sides])
    random, land = np.random.default_rng(1), land_of(levels)
    x, z = points_on(land, 400)
    buried = np.stack([x, land.surface_at(x, z) - random.uniform(0.01, 1.5, len(x)), z], 1)
    directions = random.normal(size=buried.shape)
    directions[:, 1] = -np.abs(directions[:, 1]) / 2
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)
    distance, is_front = first_hits(mesh, buried - 40 * directions, directions)
    assert (distance < 40).all()
    assert is_front.all()
    x, y, z = (buried + (distance - 40 - 1e-4)[:, None] * directions).T
    assert (~land.contains(x, z) | (y > land.surface_at(x, z))).all(), "a ray passed through a gap to another face"


@EVERY_CASE
def test_a_raised_top_is_cut_at_the_middles_of_its_edges(case):
    corners = triangles(terrace_mesh(one_cell(case), FIRST, STEP))
    raised = corners[(corners[..., 1] == STEP).all(1)]
    share = 1 / 4 if case in DIAGONALS else (0, 1 / 8, 1 / 2, 7 / 8, 1)[case.bit_count()]
    assert area_vectors(raised)[:, 1].sum() == pytest.approx(share * CELL**2, abs=1e-5)


@pytest.mark.parametrize("case", DIAGONALS)
def test_a_diagonal_stays_two_separate_triangles(case):
    corners = triangles(terrace_mesh(one_cell(case), FIRST, STEP))
    raised = corners[(corners[..., 1] == STEP).all(1)]
    assert len(raised) == 2
    assert len(np.unique(raised.reshape(-1, 3), axis=0)) == 6


def test_tops_hidden_by_the_level_above_are_left_out():
    corners = triangles(terrace_mesh(one_cell(1) * 4 + 2, FIRST, STEP))
    tops = corners[np.ptp(corners[..., 1], axis=1) == 0]
    assert set(tops[:, 0, 1] / STEP) == {2, 6}


def test_flat_land_has_exactly_the_grids_area():
    areas = area_vectors(triangles(terrace_mesh(np.full((4, 6), 3), FIRST, STEP)))
    np.testing.assert_allclose(np.abs(areas).sum(0), (0, 3 * 5 * CELL**2, 0), atol=1e-4)


def test_only_the_top_of_a_tall_cliff_has_a_lip():
    mesh = terrace_mesh(one_cell(0b0011) * 3, FIRST, STEP)
    walls = mesh[mesh["normal"][:, 1] == 0]
    assert set(walls["position"][walls["drop"] < STEP, 1]) == {3 * STEP}


def test_chosen_cells_alone_are_meshed_and_raised():
    cells = np.zeros((3, 3), bool)
    assert len(terrace_mesh(np.ones((4, 4), int), (0, 0), STEP, 0.5, cells)) == 0
    cells[1, 2] = True
    positions = terrace_mesh(np.ones((4, 4), int), (0, 0), STEP, 0.5, cells)["position"]
    expected = [(2 * CELL, 1.5 * STEP, CELL), (3 * CELL, 1.5 * STEP, 2 * CELL)]
    np.testing.assert_allclose([positions.min(0), positions.max(0)], expected, atol=1e-5)


@pytest.mark.parametrize(("side", "outward"), list(enumerate([(-1, 0, 0), (0, 0, 1), (1, 0, 0), (0, 0, -1)])))
def test_a_cutaway_closes_only_the_chosen_side(side, outward):
    mesh = cutaway_mesh(np.zeros((4, 4)), np.full((4, 4), 2.0), FIRST, tuple(n == side for n in range(4)))
    np.testing.assert_allclose(area_vectors(triangles(mesh)).sum(0), np.multiply(outward, 6 * CELL), atol=1e-4)


@GRIDS
@pytest.mark.parametrize("wear", [0.4, 1])
def test_worn_tops_are_at_the_heights_that_the_land_reports(levels, wear):
    land = replace(land_of(levels), wear=wear)
    x, z = points_on(land, 500)
    origins, down = np.stack([x, np.full_like(x, 50), z], 1), np.tile([0, -1.0, 0], (len(x), 1))
    distance, is_front = first_hits(terrace_mesh(levels, FIRST, STEP, wear=wear), origins, down)
    np.testing.assert_allclose(50 - distance, land.level_at(x, z) * STEP, atol=1e-4)
    assert is_front.all()


@GRIDS
def test_no_line_of_sight_gets_inside_worn_land(levels):
    sides = cutaway_mesh(levels * 0 + FLOOR, levels * STEP, FIRST, (True,) * 4, wear=1)
    mesh = np.concatenate([terrace_mesh(levels, FIRST, STEP, wear=1), sides])
    random, land = np.random.default_rng(1), replace(land_of(levels), wear=1)
    x, z = points_on(land, 400)
    buried = np.stack([x, land.surface_at(x, z) - random.uniform(0.01, 1.5, len(x)), z], 1)
    directions = random.normal(size=buried.shape)
    directions[:, 1] = -np.abs(directions[:, 1]) / 2
    distance, is_front = first_hits(mesh, buried - 400 * directions, directions)
    assert (distance < 400).all() and is_front.all()


def test_no_worn_face_turns_over_anywhere_in_the_pattern():
    mesh = terrace_mesh(np.random.default_rng(0).integers(0, 4, (70, 70)), FIRST, STEP, wear=1)
    assert ((area_vectors(triangles(mesh)) * mesh["normal"][::3]).sum(1) > 0).all()


def test_a_part_of_worn_land_and_a_single_point_agree_with_the_whole():
    land = replace(land_of(np.random.default_rng(0).integers(0, 3, (90, 90))), wear=1)
    part = land.window(slice(58, 70), slice(60, 68))
    x, z = points_on(part, 2000)
    np.testing.assert_array_equal(part.level_at(x, z), land.level_at(x, z))
    assert [land.level_at(*point) for point in zip(x[:30], z[:30], strict=True)] == [*part.level_at(x, z)[:30]]
    assert 0.02 < (land.level_at(x, z) != replace(land, wear=0).level_at(x, z)).mean() < 0.3
