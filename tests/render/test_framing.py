"""The game's frame, tiles of the whole view, and exports of variants."""

import numpy as np
import pytest
from PIL import Image

import tonewright
from tonewright.exchange.contact_sheet import contact_sheet
from tonewright.render.camera import Framing, Shot, game_shot
from tonewright.render.tiles import GUTTER, comparison_tiles

VARIANTS = {
    "day": {"light.hour": 12},
    "dusk": {"light.hour": 18.4},
    "night": {"light.hour": 23, "theme.preset": "winter"},
}
SMALL = {"terrain.cells": 32, "variants": VARIANTS, "output": {"width": 320, "height": 180}}


@pytest.mark.parametrize("projection", ["orthographic", "perspective"])
@pytest.mark.parametrize("look", ["pixel", "plain"])
def test_a_game_frame_is_the_same_picture_at_any_size(renderer, valley, look, projection):
    changes = {
        "output.game": (161, 90),
        "look.kind": look,
        "camera.projection": projection,
        "camera.target": (0.53, 5, 0.31),
    }
    project = tonewright.change(valley, changes)
    first, large = (
        np.asarray(renderer.image(project, game_shot(project, Shot(size)))) for size in ((200, 100), (700, 300))
    )
    assert first.shape == (90, 161, 3) and large.shape == (270, 483, 3)
    assert np.array_equal(large, first.repeat(3, 0).repeat(3, 1))


def test_every_look_shows_the_same_metres_of_a_game_frame(valley):
    projects = (
        tonewright.change(valley, {"output.game": (320, 180), "look.kind": look}) for look in ("pixel", "print")
    )
    framings = [
        Framing.of(each, game_shot(each, Shot(size))) for each in projects for size in ((1280, 720), (1100, 1080))
    ]
    assert {each.shot.size[0] / each.pixels_per_metre for each in framings} == {40}


@pytest.mark.parametrize("count", range(1, 10))
def test_tiles_fill_the_sheet_and_each_holds_the_whole_view(valley, count):
    project, size = tonewright.change(valley, {"compare": {"vary": "seed", "values": list(range(count))}}), (1280, 720)
    covered = np.zeros(size, int)
    for tile in comparison_tiles(project, Shot(size)):
        (left, bottom), (width, height) = tile.place.offset, tile.place.size
        covered[left : left + width + GUTTER, bottom : bottom + height + GUTTER] += 1
        assert tile.shot.size[0] >= 427 and tile.shot.size[1] >= 240
        assert width / tile.shot.size[0] == pytest.approx(height / tile.shot.size[1], rel=0.005)
    assert (covered == 1).all()


@pytest.mark.parametrize("more", [{}, {"output.game": (160, 90)}, {"camera.projection": "perspective"}])
def test_a_tile_agrees_with_the_full_picture_of_its_variant(renderer, valley, more):
    project, shot = tonewright.change(valley, SMALL | more | {"compare.vary": "variant"}), Shot((642, 362), 2)
    sheet = contact_sheet(project, shot, renderer.image)
    for tile, name in zip(comparison_tiles(project, shot), ["base", *VARIANTS], strict=True):
        own = tonewright.apply_variant(project, name)
        full = renderer.image(own, game_shot(own, shot)).resize(tile.place.size, Image.Resampling.BOX)
        (left, bottom), (width, height) = tile.place.offset, tile.place.size
        shown = np.asarray(sheet)[362 - bottom - height : 362 - bottom, left : left + width]
        assert np.abs(shown.astype(int) - np.asarray(full))[20:].mean() < 3.5


def test_each_variant_exports_as_its_changes_made_by_hand_do(run, tmp_path, valley):
    tonewright.save(tonewright.change(valley, SMALL), tmp_path / "a.tonewright")
    for arguments in (
        ("export", "a.tonewright", "picture", "--each", "variant", "-o", "all.png"),
        ("render", "a.tonewright", "--set", "light.hour=23", "--set", "theme.preset=winter", "-o", "hand.png"),
        ("export", "a.tonewright", "preset", "--each", "variant", "-o", "look.preset.json"),
        ("export", "a.tonewright", "animation", "--motion", "variants", "--seconds", 1, "--fps", 6, "-o", "round.apng"),
    ):
        assert (result := run(*arguments)).returncode == 0, result.stderr
    assert np.array_equal(*(np.asarray(Image.open(tmp_path / name)) for name in ("all_night.png", "hand.png")))
    assert tonewright.apply_preset(valley, tmp_path / "look_dusk.preset.json").light.hour == 18.4
    with Image.open(tmp_path / "round.apng") as animation:
        greys = [np.asarray(animation.seek(n) or animation.convert("L")).mean() for n in range(3)]
    assert greys[0] > greys[1] > greys[2]
