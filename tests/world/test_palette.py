import numpy as np
import pytest

from tonewright.projects.settings.project import Project
from tonewright.projects.settings.theme import BUILT_IN_THEMES
from tonewright.world.colour.colouring import ThemeTones, build_colouring
from tonewright.world.colour.daylight import hour_grade
from tonewright.world.colour.dither import thresholds
from tonewright.world.colour.palette import LOOKUP_SIZE, candidate_lookup, merged_palette, nearest_entry
from tonewright.world.colour.palette_dither import PaletteDither

WEIGHT = 4.4
COLOURS = np.random.default_rng(0).integers(0, 256, (80, 3), np.uint8)
BLACK_AND_WHITE = np.array([(0, 0, 0), (255, 255, 255)], np.uint8)
BAYER = thresholds("bayer8")[:8, :8].ravel()


def as_set(colours):
    return set(map(tuple, colours.tolist()))


def is_offered(colours, palette):
    """Whether each colour's true nearest entry would be tried, and whether its cell falls back to trying all."""
    red, green, blue = (colours // (256 // LOOKUP_SIZE)).T
    offered = candidate_lookup(palette, WEIGHT)[blue, green, red]
    tries_all = (offered == offered[:, :1]).all(1)
    return tries_all | (offered == nearest_entry(colours / 255, palette, WEIGHT)[:, None]).any(1), tries_all


@pytest.mark.parametrize("size", [1, 2, 16, 64])
def test_merging_keeps_as_many_of_the_candidates_as_there_is_room_for(size):
    palette = merged_palette(COLOURS, np.ones(len(COLOURS)), size)
    assert len(as_set(palette)) == len(palette) == size
    assert as_set(palette) < as_set(COLOURS)


def test_twins_merge_into_the_weightier_even_when_there_is_room():
    candidates = np.array([(90, 90, 90), (91, 91, 91), (200, 0, 0), (200, 0, 0)], np.uint8)
    assert merged_palette(candidates, np.array([1, 2, 1, 1]), 64).tolist() == [[91, 91, 91], [200, 0, 0]]


def dithered_entries(pixels, palette, weight, thresholds, strength):
    return PaletteDither(pixels, palette, weight).entries(pixels, thresholds, strength)


def test_weighty_colours_outlast_the_rest():
    weights = np.where(np.arange(len(COLOURS)) < 3, 1e9, 1)
    np.testing.assert_array_equal(merged_palette(COLOURS, weights, 3), COLOURS[:3])


@pytest.mark.parametrize("strength", [0, 0.5, 1])
@pytest.mark.parametrize("weight", [0.5, WEIGHT, 12])
def test_a_palette_colour_maps_to_itself_at_any_dither(weight, strength):
    entries = dithered_entries(COLOURS[:, None], COLOURS, weight, thresholds("noise").ravel(), strength)
    assert (entries == np.arange(len(COLOURS))[:, None]).all()


def test_no_dither_is_the_nearest_entry():
    colours = np.random.default_rng(1).integers(0, 256, (len(BAYER), 3), np.uint8)
    undithered = dithered_entries(colours, COLOURS, WEIGHT, BAYER, 0)
    np.testing.assert_array_equal(undithered, nearest_entry(colours / 255, COLOURS, WEIGHT))


@pytest.mark.parametrize("grey", [0.125, 0.5, 0.75])
def test_full_dither_keeps_the_average_brightness(grey):
    assert (
        dithered_entries(
            np.full((len(BAYER), 3), round(grey * 255), np.uint8), BLACK_AND_WHITE, WEIGHT, BAYER, 1
        ).mean()
        == grey
    )


def test_chroma_weight_keeps_khaki_out_of_blue_water():
    dark_blue, light_blue, khaki = (30, 70, 130), (130, 170, 230), (135, 125, 80)
    palette = np.array([dark_blue, light_blue, khaki], np.uint8)
    water = np.linspace(dark_blue, light_blue, 30, dtype=np.uint8)[:, None]
    assert set(dithered_entries(water, palette, 0.1, BAYER, 1).ravel()) == {0, 1, 2}
    assert set(dithered_entries(water, palette, WEIGHT, BAYER, 1).ravel()) == {0, 1}


@pytest.mark.parametrize("size", [1, 2, 3])
def test_a_tiny_palette_is_never_indexed_past_its_end(size):
    assert dithered_entries(COLOURS[: len(BAYER)], COLOURS[:size], WEIGHT, BAYER, 1).max() == size - 1
    assert candidate_lookup(COLOURS[:size], WEIGHT).max() == size - 1


@pytest.mark.parametrize("hour", [0, 12])
@pytest.mark.parametrize("theme", BUILT_IN_THEMES)
def test_the_lookup_offers_every_palette_colour_and_nearly_always_the_true_nearest(theme, hour):
    palette = build_colouring(ThemeTones.of(Project().themes[theme], 7), hour_grade(hour), 64, WEIGHT).palette
    random = np.random.default_rng(2)
    a, b = palette[random.integers(len(palette), size=(2, 3000))]
    blends = np.rint(a + (b - a.astype(float)) * random.random((3000, 1))).astype(np.uint8)
    found, tries_all = is_offered(np.concatenate([palette, blends]), palette)
    assert found[: len(palette)].all()
    assert found.mean() > (0.98 if hour == 12 else 0.95)  # night crowds the palette into a corner of the cube
    assert tries_all.mean() < 0.1


def test_a_crowded_cell_asks_for_every_entry_to_be_tried():
    palette = np.array([(0, 0, blue) for blue in range(6)] + [(255, 255, 255)], np.uint8)
    found, tries_all = is_offered(palette, palette)
    assert found.all()
    assert tries_all.tolist() == [True] * 6 + [False]


def test_a_large_picture_is_dithered_as_its_parts_are():
    pixels = np.random.default_rng(2).integers(60, 100, (520, 512, 3), np.uint8)
    halves = [dithered_entries(half, COLOURS, WEIGHT, BAYER[:1], 0.7) for half in np.split(pixels, 2)]
    np.testing.assert_array_equal(dithered_entries(pixels, COLOURS, WEIGHT, BAYER[:1], 0.7), np.concatenate(halves))
