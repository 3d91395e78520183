from itertools import pairwise

import numpy as np
import pytest

from tonewright.projects.edits import with_values
from tonewright.projects.errors import TonewrightError
from tonewright.render import renderer as renderer_module
from tonewright.render.camera import Framing, Shot, natural_scale

SIZE = (640, 400)


def differing_share(draw, changes, pan, scale=4):
    """Of the middle half, after shifting back by the pan."""
    before, after = (draw(changes, SIZE, scale, time=3.2, pan=each) for each in ((0, 0), pan))
    shifted = np.roll(before, (-pan[1], -pan[0]), (0, 1))
    middle = np.s_[SIZE[1] // 4 : -SIZE[1] // 4, SIZE[0] // 4 : -SIZE[0] // 4]
    return (shifted[middle] != after[middle]).any(-1).mean()


@pytest.mark.parametrize("step", range(24))
@pytest.mark.sampled(3)
def test_a_pan_is_a_pure_shift_at_every_yaw(draw, step):
    random = np.random.default_rng(step)
    changes = {"seed": step // 6, "camera.yaw": 15 * step, "light.rays.strength": 1, "light.clouds.cover": 0.5}
    pan = tuple(random.integers(-70, 70, 2).tolist())
    scale = int(random.integers(1, 5))
    texels = SIZE[0] * SIZE[1] / 4 / scale**2
    assert differing_share(draw, changes, pan, scale) * texels <= 1 + 1e-9  # where two surfaces cross


@pytest.mark.parametrize("pan", [(1, 0), (0, 1), (4, 0), (-3, 2)])
def test_an_unsnapped_camera_crawls(draw, pan):
    assert differing_share(draw, {}, pan) == 0
    assert differing_share(draw, {"camera.snap": False}, pan) > 0.005


def test_shadows_hold_still_where_the_map_follows_the_camera(draw):
    changes = {"terrain.cells": 200}
    wide = draw(changes, (1100, 200), pan=(0, 0))
    tiles = [draw(changes, (300, 200), pan=(x, 0)) for x in range(0, 400, 100)]
    for left, right in pairwise(tiles):
        assert (left[:, 100:] != right[:, :-100]).any(-1).mean() <= 0.0005
    assert (tiles[0] != wide[:, 400:700]).any(-1).mean() < 0.05


def test_moving_the_target_equals_panning(draw, valley):
    framing = Framing.of(valley, Shot(SIZE, scale=3))
    target = valley.camera.target + np.array([7, -5]) @ framing.axes[:2] / framing.pixels_per_metre
    assert np.array_equal(draw({"camera.target": target.tolist()}, SIZE, 3), draw({}, SIZE, 3, pan=(7, 5)))


@pytest.mark.parametrize("scale", [1, 3, 7])
def test_texels_are_whole_and_even(draw, scale):
    picture = draw({}, (301, 203), scale, pan=(2, 1))
    for axis in (0, 1):
        edges = np.flatnonzero(np.diff(picture, axis=axis).any((1 - axis, 2)))
        assert np.diff(edges).min() == scale and not (np.diff(edges) % scale).any()


@pytest.mark.parametrize("snap", [True, False])
def test_a_picture_drawn_in_tiles_has_no_seams(draw, monkeypatch, snap):
    changes = {"camera.snap": snap, "camera.texels_per_metre": 2}
    whole = draw(changes, SIZE, 3)
    monkeypatch.setattr(renderer_module, "TILE", 250)
    assert (whole != draw(changes, SIZE, 3)).any(-1).mean() < 0.0005


def test_the_scale_brings_the_buffer_nearest_the_row_count(valley):
    project = with_values(valley, {"look.pixel.rows": 250})
    assert [natural_scale(project.look, height) for height in (1, 300, 400, 720, 1080, 2160)] == [1, 1, 2, 3, 4, 9]


def test_a_pixel_maps_to_a_point_and_back(valley):
    framing = Framing.of(with_values(valley, {"camera.yaw": 105, "camera.pitch": 50}), Shot(SIZE, pan=(9, -4)))
    np.testing.assert_allclose(framing.pixel_of(framing.ray_through(123, 45)[0] + 7 * framing.axes[2]), (123, 45))


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"size": (16385, 1)}, "16384"),
        ({"size": (0, 5)}, "size"),
        ({"scale": 0}, "scale"),
        ({"time": float("nan")}, "time"),
        ({"view": "depht"}, "did you mean depth"),
    ],
)
def test_an_impossible_shot_is_refused(options, named):
    with pytest.raises(TonewrightError, match=named):
        Shot(**{"size": SIZE} | options)
