import pytest

from tonewright.world.stages import Stages


def inverse(value):
    return [1 / value]


def square(value):
    return [value**2]


def test_a_stage_runs_again_only_for_other_arguments():
    stages = Stages()
    assert stages.run(inverse, 2) is stages.run(inverse, 2)
    assert (stages.run(inverse, 4), stages.run(square, 4)) == ([0.25], [16])
    assert stages.builds == {"inverse": 2, "square": 1}


def test_the_result_unused_for_longest_is_forgotten():
    stages = Stages(keep=2)
    one, two = stages.run(square, 1), stages.run(square, 2)
    stages.run(square, 1)
    stages.run(square, 3)
    assert stages.run(square, 1) is one
    assert stages.run(square, 2) is not two


def test_slots_are_remembered_apart_until_dropped():
    stages = Stages()
    kept, dropped, other = stages.run(square, 1, slot="a"), stages.run(square, 2, slot="b"), stages.run(inverse, 2)
    stages.keep_slots(square, {"a"})
    assert stages.run(square, 1, slot="a") is kept
    assert stages.run(inverse, 2) is other
    assert stages.run(square, 2, slot="b") is not dropped


def test_a_failed_run_keeps_the_last_result():
    stages = Stages()
    half = stages.run(inverse, 2)
    with pytest.raises(ZeroDivisionError):
        stages.run(inverse, 0)
    assert stages.run(inverse, 2) is half
