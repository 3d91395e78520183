"""The handles that turn and scale a selected prop or model."""

import numpy as np
from qtpy.QtCore import QPointF, QRectF
from qtpy.QtGui import QColor, QPainter

from tonewright.editor.tools.base import PointerEvent, Tool, ViewMapping
from tonewright.editor.tools.toolbox import Toolbox
from tonewright.projects.schema import describe
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.things import Thing
from tonewright.world.arrays import Floats
from tonewright.world.scene.models import prop_extent

_GRIP = 9  # pixels from a handle within which a press grabs it
_SNAP = 15  # degrees that turning snaps to with Shift held


def ring_radius(project: Project, thing: Thing) -> float:
    return prop_extent(project.models, thing)[0] * 1.2


class Handles(Tool):
    """The handles lie in a level plane through the thing's base, so that slopes do not disturb a drag."""

    def __init__(self, toolbox: Toolbox) -> None:
        self._toolbox = toolbox
        self._held: tuple[str, Thing, Floats] | None = None  # the setting, and the thing and pointer at the start

    def _thing(self) -> Thing | None:
        index, things = self._toolbox.selected, self._toolbox.document.project.things
        return None if index is None or things[index].is_sprite else things[index]

    def _foot(self, mapping: ViewMapping, thing: Thing) -> Floats:
        return np.array([thing.x, mapping.land.surface_at(np.array(thing.x), np.array(thing.z)), thing.z])

    def places(self) -> dict[str, QPointF]:
        if not ((thing := self._thing()) and (mapping := self._toolbox.view_mapping())):
            return {}
        turn = np.radians(thing.turn)
        arm = np.array([np.cos(turn), 0, -np.sin(turn)]) * ring_radius(self._toolbox.document.project, thing)
        return dict(
            zip(("turn", "size"), mapping.on_screen(self._foot(mapping, thing) + np.array([arm, -arm])), strict=True)
        )

    def _offset(self, mapping: ViewMapping, thing: Thing, event: PointerEvent) -> Floats:
        pixel = event.position * mapping.ratio
        foot = self._foot(mapping, thing)
        point, ray = mapping.framing.ray_through(pixel.x(), pixel.y())
        return np.asarray(point + ray * (foot[1] - point[1]) / min(ray[1], -0.01) - foot)[::2]

    def press(self, event: PointerEvent) -> bool:
        near = (name for name, place in self.places().items() if (place - event.position).manhattanLength() <= _GRIP)
        if (name := next(near, None)) and (thing := self._thing()) and (mapping := self._toolbox.view_mapping()):
            self._held = (name, thing, self._offset(mapping, thing, event))
        return self._held is not None

    def drag(self, event: PointerEvent) -> None:
        if not (self._held and self._thing() and (mapping := self._toolbox.view_mapping())):
            return
        name, thing, start = self._held
        now = self._offset(mapping, thing, event)
        span = describe(("size",), Thing)
        step = _SNAP if event.inverts else 1
        value = (
            round(np.degrees(np.arctan2(-now[1], now[0])) / step) * step % 360
            if name == "turn"
            else np.clip(round(thing.size * np.hypot(*now) / max(np.hypot(*start), 1e-3), 2), span.low, span.high)
        )
        label = "Turn thing" if name == "turn" else "Scale thing"
        self._toolbox.document.edit({f"things.{self._toolbox.selected}.{name}": value}, label, self._held)

    def release(self) -> None:
        self._held = None

    def draw(self, painter: QPainter, hover: PointerEvent | None) -> None:
        painter.setPen(QColor("black"))
        painter.setBrush(QColor("white"))
        for name, place in self.places().items():
            box = QRectF(place.x() - 4.5, place.y() - 4.5, 9, 9)
            (painter.drawEllipse if name == "turn" else painter.drawRect)(box)
