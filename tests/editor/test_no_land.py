"""Tools in a scene of models alone."""

import numpy as np
import pytest
from qtpy.QtCore import QPoint

from assets import PYRAMID, written

FAR = 300


@pytest.fixture
def diorama(editor, tmp_path):
    """A large pyramid, whose upper part hides a small one."""
    things = [{"x": FAR, "size": 4}, {"x": FAR, "z": -9}]
    editor.document.edit(
        {
            "terrain.shape": "none",
            "camera": {"target": (FAR, 0, 0), "yaw": 0, "pitch": 20, "texels_per_metre": 8},
            "models": {"pyramid": {"file": written(tmp_path / "pyramid.obj", PYRAMID)}},
            "things": [{"kind": "model", "model": "pyramid"} | thing for thing in things],
        },
        "Diorama",
    )
    editor.frame()
    return editor


def on_screen(editor, *point):
    return editor.studio.toolbox.view_mapping().on_screen(np.array([point], float))[0].toPoint()


def test_select_takes_the_model_that_is_seen_and_moves_it_anywhere(diorama):
    hidden_middle = on_screen(diorama, FAR, 0.9, -9)
    diorama.press("T")
    diorama.drag(diorama.viewport, hidden_middle, hidden_middle + QPoint(20, 0), hidden_middle + QPoint(40, 0))
    large, small = diorama.project.things
    assert FAR + 1 < large.x < FAR + 6 and small.x == FAR


def test_a_placed_model_is_not_turned(diorama):
    diorama.press("P")
    diorama.studio.toolbox.set_kind("model:pyramid")
    diorama.click(diorama.viewport, on_screen(diorama, FAR + 11, 0, 3))
    assert (diorama.project.things[2].turn, round(diorama.project.things[2].x)) == (0, FAR + 11)


def test_a_brush_that_needs_land_says_so(diorama, qtbot):
    before, point = diorama.project, on_screen(diorama, FAR, 0, 0)
    diorama.press("F")
    with qtbot.waitSignal(diorama.document.refused) as refusal:
        diorama.drag(diorama.viewport, point, point + QPoint(30, 0))
    assert "needs land" in refusal.args[0] and diorama.project is before
