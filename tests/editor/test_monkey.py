"""A short run. benchmarks/monkey.py makes the long one, which also judges growth."""

import pytest
from qtpy.QtCore import QTimer

from census import census
from monkey import Monkey


@pytest.fixture
def monkey(editor, tmp_path):
    return Monkey(editor.window, tmp_path, seed=1)


@pytest.mark.long
def test_the_monkey_breaks_nothing_and_leaves_nothing_behind(monkey):
    with monkey.watching():
        before = monkey.start_afresh()
        monkey.play(60)
        while monkey.steps_undone <= 5 and monkey.counts.total() < 200:  # any new control changes what a seed does
            monkey.play(20)
        after = monkey.start_afresh()
    assert not monkey.faults, "\n\n".join(monkey.faults)
    assert monkey.counts.total() >= 60 and monkey.steps_undone > 5
    assert after.qt_objects < before.qt_objects + 20


def test_resizing_leaves_no_gl_error_or_object_and_the_monkey_would_notice(monkey):
    window, viewport = monkey.window, monkey.viewport

    def resized_to(*widths):
        for width in widths:
            window.resize(width, 420)
            viewport.grabFramebuffer()
        return monkey.start_afresh()

    with monkey.watching():
        monkey.start_afresh()
        before = resized_to(680)
        assert resized_to(700, 720, 740).gl_objects == before.gl_objects and not monkey.faults

        QTimer.singleShot(0, lambda: 1 / 0)
        with viewport.gl_renderer() as renderer:
            leaked = renderer.gpu.context.texture((1, 1), 4)  # held, or `Gpu.collect` would free it
            viewport.context().functions().glEnable(0)
        assert census(window).gl_objects == before.gl_objects + 1
        del leaked
        monkey.play(0)
    assert len(monkey.gl_errors) == 1 and ["ZeroDivisionError" in each for each in monkey.exceptions] == [True]


def test_a_chosen_palette_colour_does_not_dim_the_frames_that_the_monkey_compares(monkey, editor):
    monkey.start_afresh()
    editor.panel("Palette").grid.clicked.emit(0)
    QTimer.singleShot(0, monkey.viewport.measured.emit)  # as the histogram's turn may, between two frames
    monkey.document.edit({"seed": 3}, "Seed")
    monkey._check_undo()
    assert not monkey.faults


def test_a_half_typed_number_is_not_part_of_the_monkeys_first_frame(monkey, editor):
    monkey.start_afresh()
    editor.window.activateWindow()
    editor.qtbot.waitActive(editor.window)
    box = editor.panel("Land").box
    box.setFocus()
    editor.qtbot.waitUntil(box.hasFocus)
    box.selectAll()
    editor.qtbot.keyClicks(box, "77")
    monkey.start_afresh()
    monkey._check_undo()
    assert not monkey.faults
