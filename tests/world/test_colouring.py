import numpy as np
import pytest

from tonewright.projects.edits import with_values
from tonewright.projects.settings.life import RAMP_NAMES
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.theme import BUILT_IN_THEMES, MAX_STEPS
from tonewright.world.cache import Cache
from tonewright.world.colour.ramps import HIGHEST_TONE, LOWEST_TONE, theme_ramps
from tonewright.world.colour.spaces import to_bytes, to_hex
from tonewright.world.scene.colours import colouring_of

NOON = with_values(Project(), {"light.hour": 12, "theme.preset": "temperate", "look.kind": "pixel"})


def colouring(changes, cache=None):
    return colouring_of(with_values(NOON, changes), cache or Cache())


def hexes(colours):
    return {to_hex(colour) for colour in colours}


def steps_of(result, name, theme):
    return result.tone(name, np.arange(MAX_STEPS - getattr(theme.ramps, name).steps, MAX_STEPS))


@pytest.mark.parametrize("theme", BUILT_IN_THEMES)
def test_at_any_hour_the_palette_is_at_most_64_distinct_colours_and_holds_every_step(theme):
    for hour in (0, 4, 5, 6.5, 8, 12, 17, 19, 20.5, 24):
        result = colouring({"theme.preset": theme, "light.hour": hour})
        assert 16 < len(hexes(result.palette)) == len(result.palette) <= 64
        for name in RAMP_NAMES:
            assert hexes(steps_of(result, name, NOON.themes[theme])) <= hexes(result.palette), (hour, name)


@pytest.mark.parametrize("size", [2, 8, 32])
def test_the_palette_shrinks_to_the_size_asked_for(size):
    assert len(colouring({"look.pixel.colours": size}).palette) == size


@pytest.mark.parametrize("size", [4, 60])
def test_a_locked_colour_is_in_the_palette_exactly_at_any_seed(size):
    changes = {"themes.temperate.ramps.fur.locked.2": "#8a5a3b", "look.pixel.colours": size}
    for seed in range(3):
        result = colouring(changes | {"seed": seed})
        assert "#8a5a3b" in hexes(result.palette)
        assert to_hex(steps_of(result, "fur", NOON.active_theme)[2]) == "#8a5a3b"


def test_the_plain_look_has_no_palette_and_the_ramps_as_picked():
    result = colouring({"look.kind": "plain"})
    assert result.palette is None
    for name, steps in theme_ramps(NOON.active_theme, NOON.seed).items():
        np.testing.assert_allclose(steps_of(result, name, NOON.active_theme), to_bytes(steps).astype(int), atol=1)


def test_a_half_tone_lies_between_its_neighbours_and_tones_stop_at_the_ends():
    result = colouring({"look.kind": "plain"})
    below, half, above = result.tone("ground", np.array([2, 2.5, 3])).astype(float)
    np.testing.assert_allclose(half, (below + above) / 2, atol=1)
    ends = np.array([LOWEST_TONE, HIGHEST_TONE])
    np.testing.assert_array_equal(result.tone("rock", ends * 9), result.tone("rock", ends))


def test_colours_are_rebuilt_for_a_ramp_edit_but_not_for_other_themes_the_camera_or_the_land():
    cache = Cache()
    first = colouring({}, cache)
    assert colouring({"camera.yaw": 1, "terrain.levels": 2, "themes.arid.ramps.sky.hue": 1}, cache) is first
    assert not np.array_equal(colouring({"themes.temperate.ramps.ground.hue": 300}, cache).table, first.table)
