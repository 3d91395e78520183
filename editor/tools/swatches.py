"""The Swatch tool: click a model to pick the swatch that colours it there."""

from typing import NamedTuple

import numpy as np
from qtpy.QtCore import QPoint, QPointF, Qt
from qtpy.QtGui import QColor, QPainter, QPolygonF

from tonewright.editor.style import TEXT, WELL
from tonewright.editor.tools.base import PointerEvent, Tool, draw_line
from tonewright.editor.tools.building.picking import as_seen
from tonewright.editor.tools.toolbox import Toolbox
from tonewright.world.cache import Cache
from tonewright.world.scene.models import shown_model
from tonewright.world.scene.packs import swatches_of

_BESIDE_POINTER = QPoint(16, 14)
_MOST_MARKED = 200
_FOOT = [0, 1, 5, 4, 0]  # round the base of a box, which leaves the colours above it clear


class Pick(NamedTuple):
    thing: int
    pack: str
    swatch: str


class SwatchTool(Tool):
    def __init__(self, toolbox: Toolbox) -> None:
        self._toolbox = toolbox
        self._cache = Cache()

    def under(self, position: QPointF) -> Pick | None:
        project, hit = self._toolbox.document.project, self._toolbox.hit_under(position)
        if hit is None or hit.thing is None or project.things[hit.thing].kind != "model":
            return None
        settings = project.models[project.things[hit.thing].model]
        colour = shown_model(settings)[0].albedo_at(np.array([hit.triangle]), np.array([hit.shares]))
        swatches = swatches_of(project, settings.pack, self._cache)
        return Pick(hit.thing, settings.pack, swatches.names[swatches.at(colour)[0]])

    def press(self, event: PointerEvent) -> bool:
        if (pick := self.under(event.position)) is None:
            return False
        toolbox = self._toolbox
        copies = () if toolbox.document.project.things[pick.thing].locked else (pick.thing,)
        toolbox.select_many((*toolbox.selection, *copies) if event.inverts else copies)
        toolbox.swatch_picked.emit(pick.pack, pick.swatch)
        return True

    def draw(self, painter: QPainter, hover: PointerEvent | None) -> None:
        if (selection := self._toolbox.selection[-_MOST_MARKED:]) and (mapping := self._toolbox.view_mapping()):
            pieces = self._toolbox.layout(mapping.land).part(selection)
            for corners in as_seen(self._toolbox.document.project, pieces, mapping).corners:
                draw_line(painter, QPolygonF(mapping.on_screen(corners[_FOOT])), width=1)
        if hover and (pick := self.under(hover.position)):
            box = painter.fontMetrics().boundingRect(pick.swatch).adjusted(-5, -2, 5, 2)
            box.moveTopLeft(hover.position.toPoint() + _BESIDE_POINTER)
            painter.fillRect(box, QColor(WELL))
            painter.setPen(QColor(TEXT))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, pick.swatch)
