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


def test_the_result_unused_for_longest_is_forgotten():
    cache = Cache(keep=2)
    one, two = cache.run(square, 1), cache.run(square, 2)
    cache.run(square, 1)
    cache.run(square, 3)
    assert cache.run(square, 1) is one
    assert cache.run(square, 2) is not two


def test_slots_are_remembered_apart_until_dropped():
    cache = Cache()
    kept, dropped, other = cache.run(square, 1, slot="a"), cache.run(square, 2, slot="b"), cache.run(inverse, 2)
    cache.keep_slots(square, {"a"})
    assert cache.run(square, 1, slot="a") is kept
    assert cache.run(inverse, 2) is other
    assert cache.run(square, 2, slot="b") is not dropped


def test_a_failed_run_keeps_the_last_result():
    cache = Cache()
    half = cache.run(inverse, 2)
    with pytest.raises(ZeroDivisionError):
        cache.run(inverse, 0)
    assert cache.run(inverse, 2) is half
