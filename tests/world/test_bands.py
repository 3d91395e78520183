import numpy as np
import pytest

from tonewright.projects.settings.light import MAX_BANDS, MAX_RESPONSE, Bands
from tonewright.world.colour.bands import SHADE_TONES, SUN_TONES, band_edges, band_level, response, tone_shift

DIFFUSE = np.linspace(-1, 1, 2001)


@pytest.mark.parametrize("count", range(1, MAX_BANDS + 1))
def test_light_rises_through_the_shade_and_every_band(count):
    levels = band_level(DIFFUSE, Bands(count=count, gain=1.35, offset=0.34))
    assert (np.diff(levels) >= 0).all()
    np.testing.assert_allclose(np.unique(levels), np.linspace(0, 1, count + 1))


@pytest.mark.parametrize("count", range(1, MAX_BANDS + 1))
def test_even_edges_are_valid_as_a_start_for_dragging(count):
    edges = band_edges(Bands(count=count))
    assert len(edges) == count
    assert 0 < edges[0] <= edges[-1] < MAX_RESPONSE
    assert band_edges(Bands(count=count, edges=edges)) == edges


def test_response_is_clamped_diffuse_with_gain_and_offset():
    np.testing.assert_allclose(response(np.array([-1, 0.5, 3]), Bands(gain=2, offset=0.25)), (0.25, 1.25, 2.25))


def test_a_band_begins_exactly_at_its_dragged_edge():
    bands = Bands(count=2, gain=1, offset=0, edges=(0.25, 0.75))
    assert band_level(np.array([0.24, 0.25, 0.74, 0.75]), bands).tolist() == [0, 0.5, 0.5, 1]


def test_edges_dragged_for_another_count_are_ignored():
    assert band_edges(Bands(count=3, edges=(0.1, 0.2))) == band_edges(Bands(count=3))


def test_three_bands_land_on_whole_ramp_steps():
    shifts = tone_shift(np.unique(band_level(DIFFUSE, Bands(count=3, gain=1.35, offset=0.34))))
    np.testing.assert_allclose(shifts, np.arange(-SHADE_TONES, SUN_TONES + 1), atol=1e-9)
