from importlib.resources import files

import numpy as np
import pytest

from tonewright.projects.edits import with_value, with_values
from tonewright.projects.settings.life import BUILT_IN_SPRITES, SPRITE_NAMES, SPRITE_PIXELS, SpriteSettings
from tonewright.projects.settings.project import Project
from tonewright.world.cache import Cache
from tonewright.world.colour.spaces import luma
from tonewright.world.scene.colours import colouring_of
from tonewright.world.sprites.art import (
    built_in_sprite,
    codes_of,
    coloured,
    drawing_of,
    project_sprites,
    tones_and_slots,
)
from tonewright.world.sprites.habitats import HABITATS

EVERY_PIXEL = codes_of(((SPRITE_PIXELS,),))


def test_there_are_at_least_23_sprites_and_no_art_goes_unused():
    assert len(BUILT_IN_SPRITES) >= 23
    assert {entry.name for entry in (files("tonewright.world") / "art").iterdir() if entry.is_file()} == {
        f"{name}.toml" for name in (*BUILT_IN_SPRITES, "own")
    }


def test_every_habitat_has_a_sprite():
    assert {built_in_sprite(name).habitat for name in SPRITE_NAMES} == set(HABITATS)


@pytest.mark.parametrize("name", BUILT_IN_SPRITES)
def test_every_frame_uses_all_four_tones(name):
    for frame in built_in_sprite(name).codes:
        assert set(tones_and_slots(frame)[0][frame > 0]) == {0, 1, 2, 3}


@pytest.mark.parametrize("name", BUILT_IN_SPRITES)
def test_built_in_art_keeps_the_rules_for_a_users_art_and_plays_every_frame(name):
    sprite = built_in_sprite(name)
    assert SpriteSettings(drawing=sprite.drawing, ramps=sprite.ramps).drawing == drawing_of(sprite.codes)
    assert set(sprite.sequence) == set(range(len(sprite.drawing)))
    assert sprite.rate > 0 or len(sprite.drawing) == 1


def test_digits_are_the_first_ramp_and_letters_the_second():
    tones, slots = tones_and_slots(codes_of((("0123", "abcd"),)))
    assert tones.tolist() == [[[0, 1, 2, 3], [0, 1, 2, 3]]]
    assert slots.tolist() == [[[0, 0, 0, 0], [1, 1, 1, 1]]]


def test_a_projects_own_art_replaces_that_sprite_alone():
    project = with_values(Project(), {"sprites.oak.ramps": ("fur", "sky"), "sprites.oak.drawing": [["0A"]]})
    changed = [sprite for sprite in project_sprites(project.sprites) if sprite not in project_sprites({})]
    assert [(sprite.name, sprite.ramps, sprite.drawing) for sprite in changed] == [("oak", ("fur", "sky"), (("0a",),))]


@pytest.mark.parametrize(("name", "frames"), [("boulder", 7), ("bird", 1)])
def test_a_drawing_with_another_number_of_frames_plays_them_in_order(name, frames):
    project = with_value(Project(), ("sprites", name, "drawing"), [["0"]] * frames)
    sprite = project_sprites(project.sprites)[BUILT_IN_SPRITES.index(name)]
    assert sprite.sequence == tuple(range(frames))
    assert sprite.rate > 0


def test_raw_tones_are_distinct_and_rise_within_each_ramp():
    pixels = coloured(EVERY_PIXEL, ("foliage", "wood"), None)[0, 0]
    assert pixels[:, 3].tolist() == [0] + [255] * 8
    assert len(np.unique(pixels, axis=0)) == 9
    assert (np.diff(luma(pixels[1:, :3]).reshape(2, 4)) > 0).all()


def test_a_sprite_takes_the_top_four_steps_of_each_of_its_ramps():
    colouring = colouring_of(Project(), Cache())
    pixels = coloured(EVERY_PIXEL, ("water", "wood"), colouring)[0, 0]
    expected = [colouring.tone(ramp, np.arange(1, 5)) for ramp in ("water", "wood")]
    np.testing.assert_array_equal(pixels[1:, :3], np.concatenate(expected))
