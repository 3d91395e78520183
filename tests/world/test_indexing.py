import numpy as np
import pytest

from tonewright.projects.errors import TonewrightError
from tonewright.world.sprites.art import drawing_of, tones_and_slots
from tonewright.world.sprites.indexing import TONE_CUTS, index_drawing

CLEAR, MAGENTA = (9, 9, 9, 0), (255, 0, 255, 255)
GREENS = [(10 * n, 50 * n, 10 * n, 255) for n in range(1, 5)]
BROWNS = [(50 * n, 30 * n, 10 * n, 255) for n in range(1, 5)]


def greys(*values):
    return [(value, value, value, 255) for value in values]


def indexed(*rows, **options):
    return index_drawing(np.array(rows, np.uint8), **options)


def text(*rows, **options):
    return drawing_of(indexed(*rows, **options)[None])[0]


def test_clear_and_magenta_pixels_are_keyed_out_and_the_rest_trimmed():
    a, b, c, d = greys(10, 20, 30, 40)
    faint = (200, 200, 200, 100)
    rows = [MAGENTA] * 5, [CLEAR, a, MAGENTA, b, faint], [CLEAR, c, CLEAR, d, MAGENTA]
    assert text(*rows) == ("0.1", "2.3")


def test_a_drawing_with_nothing_in_it_is_refused():
    with pytest.raises(TonewrightError, match="nothing to draw"):
        indexed([CLEAR, MAGENTA])


def test_a_side_lit_boulder_does_not_become_a_black_blob():
    tones, _ = tones_and_slots(indexed(greys(*range(10, 105), *range(250, 255)))[0])
    assert (np.diff(tones.astype(int)) >= 0).all()
    np.testing.assert_allclose(np.bincount(tones) / 100, np.diff([0, *TONE_CUTS, 1]), atol=0.011)
    assert np.bincount(tones).argmin() == 0


def test_the_cuts_can_be_moved():
    assert text(greys(*range(8)), cuts=(0.25, 0.5, 0.75)) == ("00112233",)


def test_art_already_in_four_tones_keeps_them_however_uneven():
    assert text(greys(*[10] * 7, 20, 30, 40)) == ("0000000123",)


@pytest.mark.parametrize("split", ["hue", "rank", "none"])
def test_a_flat_colour_is_one_middle_tone_of_the_first_ramp(split):
    assert text(greys(90, 90, 90), split=split) in (("111",), ("222",))


def test_by_hue_foliage_takes_the_first_ramp_and_the_rest_the_second():
    assert text(GREENS, BROWNS, split="hue") == ("0123", "abcd")


def test_by_hue_a_greenish_grey_is_not_foliage():
    assert text([*GREENS, (100, 105, 100, 255)], split="hue")[0][-1] in "abcd"


def test_by_hue_a_drawing_with_no_foliage_keeps_to_the_first_ramp():
    assert text(BROWNS, split="hue") == ("0123",)


def test_by_rank_the_lighter_pixels_take_the_second_ramp():
    assert text(greys(*range(0, 240, 30)), split="rank") == ("0123abcd",)


def test_by_rank_a_small_light_marking_still_gets_its_own_ramp():
    _, slots = tones_and_slots(indexed(greys(*[40] * 19, 240), split="rank")[0])
    assert slots.tolist() == [0] * 19 + [1]


def test_with_no_split_everything_takes_the_first_ramp():
    assert set("".join(text(GREENS, BROWNS, split="none"))) == set("0123")
