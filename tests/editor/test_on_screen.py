"""A framebuffer may be right while the screen is black, so this looks at a screenshot."""

import numpy as np
from PIL import ImageGrab
from qtpy.QtCore import QPoint


def test_the_screen_shows_the_frame(open_editor, qtbot):
    editor = open_editor()
    frame, corner = editor.frame(), editor.viewport.mapToGlobal(QPoint())
    box = (corner.x(), corner.y(), corner.x() + frame.shape[1], corner.y() + frame.shape[0])
    assert len(np.unique(frame.reshape(-1, 3), axis=0)) > 10
    qtbot.waitUntil(lambda: np.array_equal(np.asarray(ImageGrab.grab(box))[..., :3], frame), timeout=30000)
