"""Drags titles, maps and plates about the frame."""

import numpy as np
from qtpy.QtCore import QPointF, QRectF
from qtpy.QtGui import QPainter, QPolygonF

from tonewright.editor.tools.base import PointerEvent, Tool, draw_line
from tonewright.editor.tools.toolbox import Toolbox
from tonewright.world.overlays.sheet import box_of, frame_of, picture_box


class OverlayTool(Tool):
    def __init__(self, toolbox: Toolbox) -> None:
        self._toolbox, self._document, self._viewport = toolbox, toolbox.document, toolbox.viewport
        # The overlay's index, and the offset from the pointer to its centre.
        self._held: tuple[int, QPointF] | None = None

    def _layout(self) -> list[QRectF]:
        """The frame and then each overlay, in the widget's units."""
        project = self._document.project
        scale = self._viewport.framing().scale * self._viewport.magnification
        left, top, width, height = picture_box(project, (place := self._viewport.whole_pane().place).size)
        left, top = left + place.offset[0], top + self._viewport.pixel_size[1] - place.offset[1] - place.size[1]
        frame = tuple(part / scale for part in frame_of(project.look, (width, height)))
        boxes = np.array([frame, *(box_of(each, frame) for each in project.overlays)]) * scale + (left, top, 0, 0)
        return [QRectF(*box) for box in (boxes / self._viewport.devicePixelRatioF()).tolist()]

    def under(self, event: PointerEvent | None) -> int | None:
        """The index of the frontmost overlay under the pointer, if any."""
        if event is None or not self._document.project.overlays:
            return None
        return max(
            (index for index, box in enumerate(self._layout()[1:]) if box.contains(event.position)), default=None
        )

    def press(self, event: PointerEvent) -> bool:
        if (index := self.under(event)) is None:
            return False
        self._held = index, self._layout()[index + 1].center() - event.position
        self._toolbox.overlay_picked.emit(index)
        return True

    def drag(self, event: PointerEvent) -> None:
        if self._held and self._held[0] < len(self._document.project.overlays):
            index, offset = self._held
            frame = self._layout()[0]
            middle = event.position + offset - frame.topLeft()
            x, y = np.clip((middle.x() / frame.width(), middle.y() / frame.height()), 0, 1).round(4).tolist()
            self._document.edit({f"overlays.{index}.x": x, f"overlays.{index}.y": y}, "Move overlay", self._held)

    def release(self) -> None:
        self._held = None

    def draw(self, painter: QPainter, hover: PointerEvent | None) -> None:
        if not self._held and (index := self.under(hover)) is not None:
            draw_line(painter, QPolygonF(self._layout()[index + 1]), width=1)
