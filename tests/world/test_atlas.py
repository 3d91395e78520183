from dataclasses import replace

import numpy as np
import pytest

from tonewright.projects.limits import MAX_SPRITE_FRAMES, MAX_SPRITE_SIDE
from tonewright.projects.settings.life import BUILT_IN_SPRITES, RAMP_NAMES
from tonewright.world.sprites.art import SPRITE_TONES, built_in_sprite, drawing_of
from tonewright.world.sprites.atlas import ATLAS_HEIGHT, ATLAS_WIDTH, FIRST_FRAME_COLUMN, STYLES, TONE_CODE, pack_atlas

BUILT_IN = tuple(map(built_in_sprite, BUILT_IN_SPRITES))


def random_sprites(seed):
    random = np.random.default_rng(seed)
    largest = (MAX_SPRITE_FRAMES, MAX_SPRITE_SIDE, MAX_SPRITE_SIDE)
    shapes = [largest, *random.integers(1, largest, (20, 3))]
    return tuple(replace(BUILT_IN[0], drawing=drawing_of(random.integers(0, 9, shape))) for shape in shapes)


@pytest.fixture(params=[BUILT_IN, random_sprites(0), random_sprites(1)], ids=["built in", "large", "other large"])
def sprites(request):
    return request.param


def strips(atlas, sprites):
    for sprite, row in zip(sprites, atlas.table, strict=True):
        x, y, width, height = row[0].astype(int)
        yield sprite, np.s_[y : y + height, x : x + width * len(sprite.drawing)]


def test_the_built_in_sprites_fit_the_standard_atlas():
    assert pack_atlas(BUILT_IN).pixels.shape == (ATLAS_HEIGHT, ATLAS_WIDTH, 4)


def test_no_sprites_overlap_and_the_space_between_is_clear(sprites):
    atlas = pack_atlas(sprites)
    claims = np.zeros(atlas.pixels.shape[:2], int)
    for _, strip in strips(atlas, sprites):
        claims[strip] += 1
    assert claims.max() == 1
    assert claims.sum() == sum(sprite.codes.size for sprite in sprites)
    assert not atlas.pixels[claims == 0].any()


def test_every_frame_reads_back_from_its_rectangle(sprites):
    atlas = pack_atlas(sprites)
    assert set(np.unique(atlas.pixels[..., 1:])) == {0, 255}
    for sprite, strip in strips(atlas, sprites):
        red, green, _, alpha = np.moveaxis(atlas.pixels[strip], -1, 0)
        codes = (1 + red / TONE_CODE + SPRITE_TONES * (green > 0)) * (alpha > 0)
        np.testing.assert_array_equal(codes, np.hstack(list(sprite.codes)))


def test_the_table_holds_each_sprites_ramps_style_and_animation():
    for sprite, row in zip(BUILT_IN, pack_atlas(BUILT_IN).table, strict=True):
        first, second, style, is_plant = row[1].astype(int)
        cycles, length, in_water, _ = row[2]
        assert (RAMP_NAMES[first], RAMP_NAMES[second]) == sprite.ramps
        assert (STYLES[style], is_plant) == (sprite.habitat.style, sprite.habitat.is_plant)
        assert in_water == sprite.habitat.in_water
        assert cycles * length == pytest.approx(sprite.rate)
        assert tuple(row[FIRST_FRAME_COLUMN:, 0][: int(length)]) == sprite.sequence


def test_snow_settles_on_upper_edges_and_not_beneath_them():
    atlas = pack_atlas((replace(BUILT_IN[0], drawing=((".1.", "111", "111"),)),))
    assert (atlas.pixels[:3, :3, 2] > 0).astype(int).tolist() == [[0, 1, 0], [1, 0, 1], [0, 0, 0]]
