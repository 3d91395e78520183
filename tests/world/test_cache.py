import numpy as np
import pytest

from tonewright.world.cache import Cache


def inverse(value):
    return [1 / value]


def square(value):
    return [value**2]


def test_a_stage_runs_again_only_for_other_arguments():
    cache = Cache()
    assert cache.run(inverse, 2) is cache.run(inverse, 2)
    assert (cache.run(inverse, 4), cache.run(square, 4)) == ([0.25], [16])
    assert cache.builds == {"inverse": 2, "square": 1}


def test_arrays_are_told_apart_by_identity():
    cache, numbers = Cache(), np.arange(3)
    assert cache.run(square, numbers) is cache.run(square, numbers) is not cache.run(square, numbers.copy())


def test_a_sweep_forgets_what_was_not_asked_for_since_the_last():
    cache = Cache()
    kept, dropped = cache.run(square, 1, slot="a"), cache.run(square, 2, slot="b")
    inner = cache.part("inner").run(square, 3)
    for _ in range(2):
        cache.sweep()
        cache.part("inner")
        assert cache.run(square, 1, slot="a") is kept
    assert cache.run(square, 2, slot="b") is not dropped
    assert cache.part("inner").run(square, 3) is inner


def test_a_failed_run_keeps_the_last_result():
    cache = Cache()
    half = cache.run(inverse, 2)
    with pytest.raises(ZeroDivisionError):
        cache.run(inverse, 0)
    assert cache.run(inverse, 2) is half
