"""What a scene with no land and no things says, since its picture is blank."""

from qtpy.QtCore import Qt
from qtpy.QtGui import QColor, QPainter

from tonewright.editor.style import MUTED
from tonewright.editor.tools.toolbox import Toolbox

_NO_MODELS = "This scene is empty.\nDrop a model, or a folder of them, on the window."
_NONE_PLACED = "Nothing is placed yet.\nClick a piece in the Build workspace's Assets panel, then click here."


def draw_invitation(painter: QPainter, toolbox: Toolbox) -> None:
    project = toolbox.document.project
    if project.terrain.shape == "none" and not project.things and toolbox.shows_world and toolbox.tool != "place":
        painter.setPen(QColor(MUTED))
        text = _NONE_PLACED if project.models else _NO_MODELS
        painter.drawText(toolbox.viewport.rect(), Qt.AlignmentFlag.AlignCenter, text)
