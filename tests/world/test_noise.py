import numpy as np
import pytest

from tonewright.world.noise import fractal_noise, hashed, noise_lattice, stream, value_noise

X, Z = np.meshgrid(*[np.arange(-50, 50)] * 2)


def test_each_seed_and_consumer_has_its_own_stream():
    assert len({stream(seed, name) for seed in range(100) for name in ("trees", "flowers")}) == 200


def test_hashes_are_uniform_and_unrelated_to_their_neighbours_and_to_the_next_key():
    values = hashed(1, X, Z).ravel()
    assert 0 <= values.min() <= values.max() < 1
    np.testing.assert_allclose(np.histogram(values, 10, (0, 1))[0], 1000, rtol=0.15)
    for other in (hashed(1, X + 1, Z), hashed(1, X, Z + 1), hashed(2, X, Z)):
        assert abs(np.corrcoef(values, other.ravel())[0, 1]) < 0.05


def test_value_noise_is_midway_between_its_lattice_points():
    ends = value_noise(1, X * 1.0, Z * 1.0) + value_noise(1, X + 1.0, Z * 1.0)
    np.testing.assert_allclose(value_noise(1, X + 0.5, Z * 1.0), ends / 2, atol=1e-6)


@pytest.mark.parametrize("octaves", [1, 3])
def test_noise_is_smooth_in_range_and_the_same_in_any_region(octaves):
    x, z = X / 40, Z / 40
    values = fractal_noise(1, x, z, octaves)
    assert 0 <= values.min() < values.max() < 1
    assert max(np.abs(np.diff(values, axis=axis)).max() for axis in (0, 1)) < 0.08
    np.testing.assert_array_equal(fractal_noise(1, x[60:, :9], z[60:, :9], octaves), values[60:, :9])


def test_the_shaders_lattice_follows_the_seed():
    np.testing.assert_array_equal(noise_lattice(1), noise_lattice(1))
    assert not np.array_equal(noise_lattice(1), noise_lattice(2))
