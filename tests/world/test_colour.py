import colorsys

import numpy as np

from tonewright.world.colour.spaces import (
    from_hex,
    from_hsl,
    hue_and_saturation,
    luma,
    matching_space,
    to_bytes,
    to_hex,
)


def test_hsl_agrees_with_the_standard_library_even_past_a_full_turn():
    for hue, saturation, lightness in np.random.default_rng(0).uniform((-90, 0, 0), (450, 1, 1), (100, 3)):
        expected = colorsys.hls_to_rgb(hue / 360 % 1, lightness, saturation)
        np.testing.assert_allclose(from_hsl(hue, saturation, lightness), expected, atol=1e-9)


def test_hue_and_saturation_of_primaries_and_black():
    hue, saturation = hue_and_saturation(np.array([(1, 0, 0), (0, 0.5, 0), (0.5, 0.5, 1), (0, 0, 0)]))
    np.testing.assert_allclose(hue[:3], (0, 120, 240))
    np.testing.assert_allclose(saturation, (1, 1, 0.5, 0))


def test_every_code_value_survives_hex():
    texts = [f"#{value:02x}00{255 - value:02x}" for value in range(256)]
    assert [to_hex(to_bytes(from_hex(text))) for text in texts] == texts


def test_colours_out_of_gamut_clip_and_do_not_wrap():
    assert to_bytes(np.array([-0.2, 0.999, 1.2])).tolist() == [0, 255, 255]


def test_matching_distance_is_brightness_error_plus_weighted_chroma_error():
    pair = np.array([(0.2, 0.5, 0.7), (0.6, 0.6, 0.3)])
    free, single, fourfold = ((np.diff(matching_space(pair, weight), axis=0) ** 2).sum() for weight in (0, 1, 4))
    np.testing.assert_allclose(free, np.diff(luma(pair)) ** 2)
    assert single > free
    np.testing.assert_allclose(fourfold - free, 4 * (single - free))
