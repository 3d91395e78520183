"""Rays, landings and arrangements of placed things, with no window."""

import numpy as np
import pytest
from pieces import piece, scene

import tonewright
from tonewright.world.brushes.stroke import world_of
from tonewright.world.scene.arranging import beside, moved, regrouped, row_of, scaled, turned, with_changed
from tonewright.world.scene.landing import landed
from tonewright.world.scene.layout import Layout
from tonewright.world.scene.raycast import UP, Ray, boxes_crossed, thing_hit
from tonewright.world.scene.transforms import about

SIGHT = np.array([0, -0.6, -0.8])


@pytest.fixture
def laid_out(tmp_path):
    def laid_out(*things, example="empty"):
        project = scene(tmp_path, things, example=example)
        return Layout.of(project, world_of(project).land)

    return laid_out


def tumbled(random, count):
    poses = random.uniform((-5, -5, 0, 0, -180, -180, 0.5), (5, 5, 3, 360, 180, 180, 2), (count, 7)).tolist()
    names = ("x", "z", "lift", "turn", "tilt", "roll", "size")
    stretches = random.uniform(0.5, 2, (count, 3)).tolist()
    return [
        piece("table", stretch=stretch, **dict(zip(names, pose, strict=True)))
        for pose, stretch in zip(poses, stretches, strict=True)
    ]


def land_on(layout, thing, point, grid=0):
    pieces = layout.with_things(tonewright.change(layout.project, {"things": [thing]}).things)
    (thing,) = landed(layout, pieces, Ray(np.array(point, float), SIGHT, -np.inf), layout.is_shown, grid)
    return thing.x, thing.lift, thing.z, thing.turn


def test_the_triangles_of_boxes_are_met_where_their_bounds_are(laid_out):
    random = np.random.default_rng(1)
    layout, met = laid_out(*tumbled(random, 30)), 0
    for point, direction in random.normal(0, 3, (150, 2, 3)):
        ray = Ray(point, direction / np.linalg.norm(direction), -np.inf)
        hit, (indices, entries) = thing_hit(layout, ray), boxes_crossed(layout, ray, layout.is_shown)
        assert (hit is None) == (not len(indices))
        if hit:
            met += 1
            assert (hit.thing, hit.distance) == (indices[0], pytest.approx(entries[0], abs=0.02))
            assert hit.normal @ ray.direction < 0
    assert met > 50


@pytest.mark.parametrize("axis", range(3))
def test_things_move_turn_and_scale_as_one_body(laid_out, axis):
    random = np.random.default_rng(axis)
    pieces, pivot = laid_out(*tumbled(random, 8), piece("wall", tilt=90)), random.normal(size=3)
    for things, corners in (
        (moved(pieces, pivot), pieces.corners + pivot),
        (turned(pieces, axis, 70, pivot), (pieces.corners - pivot) @ about(axis, np.array(70)) + pivot),
        (scaled(pieces, 1.5, pivot), (pieces.corners - pivot) * 1.5 + pivot),
    ):
        assert pieces.with_things(things).corners == pytest.approx(corners, abs=0.003)
    assert max(thing.size for thing in scaled(pieces, 1000, pivot)) == 20


def test_an_updated_layout_is_the_same_as_a_new_one(laid_out):
    random = np.random.default_rng(2)
    layout = laid_out(*tumbled(random, 40))
    project, things = layout.project, layout.things
    for edited in (
        with_changed(project, [3], moved(layout.part([3]), UP)),
        *(tonewright.change(project, {"things": each}) for each in (things[::-1], things[1:], [*things, {}], [])),
    ):
        assert np.array_equal(layout.updated(edited, layout.land).rows, Layout.of(edited, layout.land).rows)


def test_things_land_on_what_is_under_the_pointer(laid_out):
    layout = laid_out(
        piece("tile"), piece("table", 4), piece("wall", 8), piece("crate", 12), piece("table", 16, hidden=True)
    )
    for thing, point, expected in (
        (piece("crate"), (4.2, 0.8, 0.1), (4.2, 0.8, 0.1, 0)),
        ({"kind": "oak"}, (12, 0.5, 0), (12, 0.5, 0, 0)),
        ({"kind": "standing_stone"}, (4, 0.8, 0), (4, 0.8, 0, 0)),
        ({"kind": "lamp"}, (8, 2, 0.2), (8, 2, 0.45, 0)),
        (piece("torch", turn=90), (8, 2, 0.2), (8, 2, 0.2, 0)),  # hung, facing out
        (piece("crate"), (8, 2, 0.2), (8, 0, 0.45, 0)),  # at the wall's foot
        (piece("tile"), (0.5, 0.05, 0), (0.5, 0, 0, 0)),  # level with the other
        (piece("house"), (12, 0, -0.4), (12, 0, -0.4, 0)),  # too large for the crate
        (piece("crate"), (16, 0, 0), (16, 0, 0, 0)),
    ):
        assert land_on(layout, thing, point) == pytest.approx(expected, abs=1e-3), thing
    assert land_on(layout, piece("wall"), (0.2, 0.05, -0.9), grid=1) == (0, 0, -1, 0)


def test_a_thick_tile_lies_level_with_another_from_its_top_or_its_side(laid_out):
    thick = piece("tile", stretch=(1, 5, 1))
    layout = laid_out(thick | {"lift": 3})
    assert land_on(layout, thick, (0.9, 3.25, 0), grid=1) == (1, 3, 0, 0)
    assert land_on(layout, thick, (0, 2.8, 1), grid=1) == (0, 3, 2, 0)


def test_on_hills_a_fence_follows_the_ground_and_a_floor_stays_level(laid_out):
    layout = laid_out(piece("wall", -20, 3), piece("tile", -20, 3), example="valley")
    fence, floor = (layout.with_things(row_of(layout.part([index]), np.array([500, 3]))) for index in (0, 1))
    assert np.ptp(fence.origins[:, 1]) > 1 and not fence.rows["lift"].any() and np.ptp(floor.origins[:, 1]) < 1e-3
    assert np.diff(fence.origins[:, 0]) == pytest.approx(2) and fence.is_shown.all()


def test_a_row_of_pieces_that_overhang_a_little_keeps_to_the_grid(laid_out):
    layout = laid_out(piece("wall", size=1.02))
    assert [[thing.x for thing in row_of(layout, np.array([4, 0]), grid=grid)] for grid in (0, 1)] == [
        [0, 2.04, 4.08],
        [0, 2, 4],
    ]


def test_a_copy_stands_against_its_original_and_a_copied_group_is_a_new_one(laid_out):
    layout = laid_out(piece("wall", turn=90, group="Room 1"), piece("crate", group="Room 1"))
    (copy,) = beside(layout.part([0]), np.array([0.2, 0, 1]))
    assert (copy.x, copy.z) == (0, 2) and regrouped(layout.project, [copy]) == [copy]
    assert [thing.group for thing in regrouped(layout.project, layout.things)] == ["Room 2"] * 2


def test_scripts_repeat_and_settle_and_are_told_what_is_wrong(tmp_path):
    project = scene(tmp_path, [piece("wall"), piece("crate", 5, lift=9), piece("table", 5, lift=3)])
    row = tonewright.repeat(project, [0], (0, 4.3))
    assert [(thing.z, thing.turn % 180) for thing in row.things if thing.model == "wall"] == [(0, 90), (2, 90), (4, 90)]
    assert [thing.lift for thing in tonewright.settle(project, [1, 2]).things] == [0, 0.8, 0]
    for arguments, message in (
        (([3], (1, 1)), "things.3: no such thing"),
        (([0], (1,)), "to: "),
        (([0], (1, 1), 0), "spacing: "),
        (([0], (900, 0), 0.05), "too long"),
    ):
        with pytest.raises(tonewright.TonewrightError, match=message):
            tonewright.repeat(project, *arguments)


def test_several_pieces_repeat_along_the_grid(laid_out):
    layout = laid_out(piece("tile"), piece("tile", 2))
    row = row_of(layout, np.array([2.7, 6.2]), angle_step=15, grid=1)
    assert [(thing.x, thing.z) for thing in row] == [(x, z) for z in (0, 2, 4, 6) for x in (0, 2)]
