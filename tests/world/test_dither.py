from typing import get_args

import numpy as np
import pytest

from tonewright.projects.looks.pixel import DitherPattern
from tonewright.world.colour.dither import PATTERN_SIZE, thresholds

PATTERNS = get_args(DitherPattern)


@pytest.mark.parametrize("pattern", PATTERNS)
def test_thresholds_are_spread_evenly_between_zero_and_one(pattern):
    tile = thresholds(pattern)
    values, counts = np.unique(tile, return_counts=True)
    assert tile.shape == (PATTERN_SIZE, PATTERN_SIZE)
    assert len(values) > 1
    assert len(set(counts)) == 1
    np.testing.assert_allclose(values, (np.arange(len(values)) + 0.5) / len(values))


def test_each_pattern_is_its_own_and_always_the_same():
    assert len({thresholds(pattern).tobytes() for pattern in PATTERNS * 2}) == len(PATTERNS)


def test_bayer4_is_the_classic_matrix():
    classic = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]
    np.testing.assert_array_equal(thresholds("bayer4") * 16 - 0.5, np.tile(classic, [PATTERN_SIZE // 4] * 2))


@pytest.mark.parametrize("pattern", ["bayer2", "bayer4", "bayer8", "checker"])
def test_half_tone_is_a_chequerboard(pattern):
    np.testing.assert_array_equal(thresholds(pattern) > 0.5, np.indices((PATTERN_SIZE,) * 2).sum(0) % 2)


def test_lines_are_level():
    assert not np.ptp(thresholds("lines"), axis=1).any()


def test_noise_does_not_clump():
    block_means = thresholds("noise").reshape(PATTERN_SIZE // 4, 4, -1, 4).mean((1, 3))
    white_noise_spread = np.sqrt(1 / 12) / 4
    assert block_means.std() < 0.6 * white_noise_spread
