"""What makes the meadow, the moor and their sprites readable. Most are checked against the plainer art too."""

import numpy as np
import pytest

import tonewright
from tonewright.exchange.linking import Linker
from tonewright.projects.settings.life import BUILT_IN_SPRITES, SPRITE_NAMES, SpriteSettings
from tonewright.render.camera import Shot
from tonewright.render.passes.order import draw_scene
from tonewright.shaders.constants import FIRST_SPRITE_OBJECT, OBJECTS
from tonewright.world.build import Blueprint
from tonewright.world.cache import Cache
from tonewright.world.colour.halftone import ink_colours
from tonewright.world.colour.spaces import luma
from tonewright.world.scene.colours import colouring_of
from tonewright.world.scene.props import prop_shape
from tonewright.world.sprites.art import built_in_sprite, project_sprites, tones_and_slots

REDRAWN = ("birch", "rabbit", "duck")
SMALL = {"terrain.cells": 32, "terrain.levels": 2, "terrain.hills": 160, "creatures.wanderers": 0, "things": []}
BARE = SMALL | {"grass.blades": 0, "light.clouds.cover": 0}
FLAT = {"camera.projection": "orthographic", "camera.pitch": 35, "camera.target": (0, 1.7, 0), "sky.fog": 0}
LAWN = SMALL | FLAT | {"grass.blades": 14000, "grass.radius": 24, "camera.texels_per_metre": 16}
DUCK = {"kind": "duck", "x": -8, "size": 0.4, "speed": 2, "path": [(0, 0), (16, 0)], "times": [0, 8]}


@pytest.fixture
def mask(renderer, meadow):
    """The texels of one sprite, or of the props, cut to their bounds."""

    def mask(kind, changes, time=0):
        project = tonewright.change(meadow, BARE | changes)
        state = renderer.state(project, Shot((400, 300), time, 1), renderer.builder.build(Blueprint.of(project)))
        gbuffer = draw_scene(state)
        objects = np.frombuffer(gbuffer.depth.read(), np.float32).reshape(*gbuffer.size[::-1], 2)[::-1, :, 1]
        return trimmed(
            objects == (OBJECTS.index(kind) if kind in OBJECTS else FIRST_SPRITE_OBJECT + SPRITE_NAMES.index(kind))
        )

    return mask


def trimmed(mask):
    rows, columns = np.nonzero(mask)
    return mask[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]


def beside(mask):
    padded = np.pad(mask, 1)
    return np.stack([padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:]])


def pinholes(mask):
    return int((~mask & beside(mask).all(0)).sum())


def runs(row):
    return int((np.diff(row.astype(int), prepend=0) == 1).sum())


@pytest.mark.parametrize("z", [-6, 0, 5])
def test_in_perspective_a_creature_keeps_one_pixel_to_a_texel(mask, z):
    scene = {"things": [{"kind": "rabbit", "z": z, "size": 0.75, "lift": 1}], "light.shadows": 0}
    frames = [trimmed(frame > 0) for frame in built_in_sprite("rabbit", True).codes]
    fine, plain = (mask("rabbit", scene | {"scatter.fine_pixels": is_fine}) for is_fine in (True, False))
    assert any(np.array_equal(fine, frame) for frame in frames)
    assert not any(np.array_equal(plain, frame) for frame in frames)


def test_an_enlarged_sprite_has_slopes_in_place_of_stairs(mask):
    wedge = [["3" * row + "." * (8 - row) for row in range(1, 9)]]
    scene = FLAT | {"things": [{"kind": "boulder", "lift": 1}], "sprites.boulder.drawing": wedge}
    fine, plain = (
        np.diff(mask("boulder", scene | {"camera.texels_per_metre": 32, "scatter.fine_pixels": is_fine}).sum(1))[6:-6]
        for is_fine in (True, False)
    )
    assert plain.max() == 4 and fine.max() <= 2


def test_fine_pixels_leave_a_sprite_at_its_own_size_alone(draw):
    assert np.array_equal(draw({"scatter.fine_pixels": True}), draw({"scatter.fine_pixels": False}))


def test_only_some_sprites_have_a_newer_drawing():
    changed = {name for name in BUILT_IN_SPRITES if built_in_sprite(name, True) != built_in_sprite(name)}
    assert changed == set(REDRAWN)


@pytest.mark.parametrize("name", REDRAWN)
def test_a_newer_drawing_is_clean_plays_every_frame_and_yields_to_the_users(name):
    sprite = built_in_sprite(name, True)
    assert SpriteSettings(drawing=sprite.drawing).drawing == sprite.drawing
    assert {*sprite.sequence, *sprite.run} == set(range(len(sprite.drawing)))
    for frame in sprite.codes > 0:
        assert not (frame & ~beside(frame).any(0)).any()
    own = project_sprites({name: SpriteSettings(redrawn=True, drawing=(("0",),))})[SPRITE_NAMES.index(name)]
    assert (own.drawing, own.sequence, own.run) == ((("0",),), (0,), ())


def test_a_rabbit_shows_two_long_ears_in_every_frame():
    for frame in built_in_sprite("rabbit", True).codes:
        assert [runs(row) for row in trimmed(frame > 0)[:4]].count(2) >= 2


def test_a_rabbit_hops_along_a_path_and_sits_at_its_end(mask):
    sprite = built_in_sprite("rabbit", True)
    frames = [trimmed(frame > 0) for frame in sprite.codes]
    rabbit = {"kind": "rabbit", "lift": 2, "path": [(0, 0), (2, 0)], "times": [0, 2]}

    def shown(times):
        scene = FLAT | {"things": [rabbit], "camera.texels_per_metre": 8, "camera.pitch": 10}
        # Its shadow is the same object, and lies below it.
        seen = [mask("rabbit", scene, time) for time in times]
        tops = [trimmed(each[: np.argmin(each.any(1)) or None]) for each in seen]
        return {index for top in tops for index, frame in enumerate(frames) if np.array_equal(top, frame)}

    assert shown((1, 1.13, 1.27)) == set(sprite.run)
    assert set() < shown((3, 4)) <= set(sprite.sequence)


def test_a_birchs_crown_is_paler_than_an_oaks_and_hides_its_white_bark():
    def leaves_and_bark(sprite):
        codes = sprite.codes[0]
        tones, slots = tones_and_slots(codes)
        is_leaf = (codes > 0) & (slots == 0)
        return tones[is_leaf].mean(), ((slots == 1) & (tones >= 2))[is_leaf.any(1)].sum()

    oak, old, new = map(
        leaves_and_bark, (built_in_sprite("oak"), built_in_sprite("birch"), built_in_sprite("birch", True))
    )
    assert new[0] > max(oak[0], old[0]) + 0.4
    assert new[1] == 0 < old[1]


@pytest.mark.parametrize(("turn", "time"), [(0, 0), (100, 2), (200, 5)])
def test_no_sky_shows_through_a_willow(mask, turn, time):
    scene = {"things": [{"kind": "willow", "turn": turn}], "camera.target": (0, 5, 0)}
    detailed, plain = (mask("prop", scene | {"scatter.detailed_props": each}, time) for each in (True, False))
    assert pinholes(detailed[: len(detailed) // 2]) == 0
    assert pinholes(detailed) < pinholes(plain) / 4


@pytest.mark.parametrize("kind", ["cottage", "willow"])
def test_a_detailed_prop_fills_the_plain_ones_box(kind):
    for variant in range(12):
        plain, detailed = (prop_shape(kind, variant, each)["position"] for each in (False, True))
        for end in (np.min, np.max):
            assert end(detailed, 0) == pytest.approx(end(plain, 0), abs=0.15 if kind == "cottage" else 0.7)


def test_a_cottage_is_no_blank_box_and_follows_the_setting_at_once(draw, meadow):
    scene = (
        BARE | FLAT | {"things": [{"kind": "cottage", "turn": 30}], "camera.texels_per_metre": 14, "camera.pitch": 60}
    )
    plain, detailed = (
        luma(draw(scene | {"scatter.detailed_props": each}, (200, 160), project=meadow))[45:100, 70:130]
        for each in (False, True)
    )
    assert (abs(np.diff(detailed, axis=0)) > 12).sum() > 2 * (abs(np.diff(plain, axis=0)) > 12).sum()


def test_a_wake_is_a_dark_lane_between_pale_crests(draw, meadow):
    def across(furrow):
        scene = LAWN | {"wind.strength": 0, "light.clouds.cover": 0, "grass.furrow": furrow, "camera.pitch": 60}
        woken, still = (
            luma(draw(scene | {"things": things}, (320, 200), project=meadow, time=6)) for things in ([DUCK], [])
        )
        return (woken - still)[:, 130:200].mean(1)

    furrow, plain = across(1), across(0)
    middle = furrow.argmin()
    assert furrow[middle] < -25
    assert min(furrow[:middle].max(), furrow[middle:].max()) > 6 > plain.max()


def test_a_pan_over_a_furrow_and_enlarged_sprites_is_a_pure_shift_on_the_palette(draw, meadow):
    scene = LAWN | {"things": [DUCK | {"size": 1}, {"kind": "birch", "x": -4, "z": 4}], "look.kind": "pixel"}
    first, second = (draw(scene, (320, 200), project=meadow, time=5, pan=pan) for pan in ((0, 0), (7, 0)))
    assert (first[:, 7:] != second[:, :-7]).any(-1).mean() < 0.0003  # a few blades' edges round the other way
    palette = colouring_of(tonewright.change(meadow, scene), Cache()).palette
    assert set(map(tuple, first.reshape(-1, 3))) <= set(map(tuple, palette))


@pytest.mark.parametrize("yaw", [0, 180])
def test_woods_line_the_horizon_with_no_seam(draw, meadow, yaw):
    scene = BARE | {"camera.yaw": yaw, "camera.pitch": 8, "sky.clouds": 0}
    wooded, empty = (draw(scene | {"scatter.far_woods": each}, (400, 225), project=meadow) for each in (0.7, 0))
    is_hill = (wooded != empty).any(-1)
    skyline = is_hill.argmax(0)
    assert is_hill.any(0).all() and not is_hill[:30].any() and not is_hill[-60:].any()
    assert np.ptp(skyline) > 5 and abs(np.diff(skyline)).max() <= 2


def test_the_moor_is_black_on_pale_with_every_ink_in_use(draw):
    moor = Linker(pytest.fail).linked(tonewright.load("moor"))
    picture = draw({"look.print.blur": 0, "look.print.corner": 0}, (512, 512), project=moor)
    inks = abs(luma(picture)[..., None] - luma(ink_colours(moor.look.print))).argmin(-1)
    shares = np.bincount(inks.ravel()) / inks.size
    assert shares.min() > 0.05 and shares[0] > 0.1 and shares[4:].sum() > 1.5 * shares[2:4].sum()
