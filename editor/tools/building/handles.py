"""The handles that move, turn and scale the selection, and aim a spot. They keep their size on screen."""

from dataclasses import dataclass

import numpy as np
from qtpy.QtCore import QRectF
from qtpy.QtGui import QColor, QPainter, QPen

from tonewright.editor.tools.base import PointerEvent, ViewMapping, draw_line
from tonewright.editor.tools.building.gesture import Motion
from tonewright.editor.tools.building.lights import Beam
from tonewright.editor.tools.building.marks import CIRCLE, WARM, polygon
from tonewright.editor.tools.building.picking import as_seen, feet_of
from tonewright.editor.tools.toolbox import Building
from tonewright.world.arrays import Floats
from tonewright.world.scene.arranging import Things, moved, own_axes, scaled, snapped, turned
from tonewright.world.scene.layout import Layout

AIM = 3  # in place of an axis
_INKS = {AIM: "white", 0: "#f0655f", 1: "#8fdc5c", 2: "#5fa8ff", None: "white"}
_REACH, _GRIP, _SHORTEST = 76, 8, 14  # pixels
_FLATTEST = 0.12  # a ring that is seen more nearly edge on than this is left out
_DOUBLING = 110  # pixels of drag that double a size


def turning_pivot(pieces: Layout, grid: float) -> Floats:
    """For several it is on the grid, so that they are still on it after a quarter turn."""
    pivot = pieces.pivot.copy()
    if len(pieces.things) > 1:
        pivot[::2] = snapped(pivot[::2], grid)
    return pivot


def _along(mapping: ViewMapping, event: PointerEvent, point: Floats, axis: Floats) -> float:
    """How far along an axis the line of sight passes nearest to it."""
    ray = mapping.ray(event.position)
    across = axis - ray.direction * (axis @ ray.direction)
    return float((ray.point - point) @ across / max(float(across @ across), 1e-4))


@dataclass(frozen=True, eq=False)
class Handle:
    axis: int | None  # None scales evenly
    line: Floats  # the places in the widget where it can be grabbed; the last is its tip


class Handles:
    def __init__(self, pieces: Layout, mapping: ViewMapping, options: Building, beam: Beam | None = None) -> None:
        self._pieces, self._mapping, self._options = pieces, mapping, options
        self.mode, self._beam = options.handles, beam
        self._pivot = turning_pivot(pieces, options.grid) if self.mode == "turn" else pieces.pivot
        if len(pieces.things) == 1 and pieces.things[0].moves:  # they go along its path with it
            self._pivot = feet_of(pieces.project, as_seen(pieces.project, pieces, mapping), np.array([0]), mapping)[0]
        self._axes = own_axes(pieces) if self.mode == "scale" else np.eye(3)
        self.middle = mapping.places(self._pivot)
        step = mapping.metres_per_pixel(self._pivot)
        self._arms = (mapping.places(self._pivot + self._axes * step) - self.middle) * _REACH
        self.all = self._made() if mapping.is_ahead(self._pivot) else []
        if beam and mapping.is_ahead(beam.target) and mapping.is_ahead(beam.source):
            self.all.insert(0, Handle(AIM, mapping.places(beam.target[None])))

    def _plane(self, axis: int) -> Floats:
        return self._arms[[(axis + 1) % 3, (axis + 2) % 3]]

    def _made(self) -> list[Handle]:
        is_solid = self._pieces.rows["is_solid"].any()
        if self.mode == "turn":
            axes = range(3) if is_solid else [1] * (len(self._pieces.things) > 1 or self._pieces.things[0].moves)
            seen = [axis for axis in axes if abs(np.linalg.det(self._plane(axis))) > _FLATTEST * _REACH**2]
            return [Handle(axis, self.middle + self._ring(axis) @ self._plane(axis)) for axis in seen]
        # Only the outer part of an arm, so that the thing itself can still be grabbed.
        outer = np.linspace(0.6, 1.1, 8)[:, None]
        arms = [
            Handle(axis, self.middle + outer * arm) for axis, arm in enumerate(self._arms) if np.hypot(*arm) > _SHORTEST
        ]
        return arms if self.mode == "move" else [Handle(None, self.middle[None]), *(arms if is_solid else [])]

    def _ring(self, axis: int) -> Floats:
        """The level one is whole, and wider. Of the upright ones there is only the half above it."""
        return np.asarray(CIRCLE * 1.15 if axis == 1 else 0.85 * CIRCLE[:33, :: 1 if axis else -1])

    def under(self, event: PointerEvent | None) -> Handle | None:
        if event is None or not self.all:
            return None
        distances = [np.hypot(*(handle.line - event.place).T).min() for handle in self.all]
        return self.all[int(np.argmin(distances))] if min(distances) <= _GRIP else None

    def _aim(self, mapping: ViewMapping, event: PointerEvent) -> tuple[Things | None, str]:
        thing = self._beam.aimed(mapping.ray(event.position)) if self._beam else None
        return ([thing], f"{thing.turn:.0f}°, pitch {thing.light_pitch:.0f}°") if thing else (None, "")

    def motion(self, handle: Handle, start: PointerEvent) -> Motion:
        if handle.axis == AIM:
            return self._aim
        pieces, pivot, options, axis = self._pieces, self._pivot, self._options, handle.axis
        direction = self._axes[axis or 0]
        first = _along(self._mapping, start, pivot, direction)
        centre = pieces.pivot if len(pieces.things) == 1 else pivot  # a walker keeps its path's start

        def move(mapping: ViewMapping, event: PointerEvent) -> tuple[Things, str]:
            metres = float(snapped(_along(mapping, event, pivot, direction) - first, options.grid or 0.01))
            return moved(pieces, direction * metres) if metres else list(pieces.things), f"{metres + 0:+.2f} m"

        def bearing(event: PointerEvent) -> float:
            x, y = (event.place - self.middle) @ np.linalg.inv(self._plane(axis or 0))
            return float(np.degrees(np.arctan2(y, x)))

        def turn(_mapping: ViewMapping, event: PointerEvent) -> tuple[Things, str]:
            degrees = float(snapped((bearing(event) - bearing(start) + 180) % 360 - 180, options.angle or 0.5))
            return turned(pieces, axis or 0, degrees, centre) if degrees else list(pieces.things), f"{degrees + 0:+g}°"

        def scale(mapping: ViewMapping, event: PointerEvent) -> tuple[Things, str]:
            if axis is None:
                factor = round(2 ** min(float((event.place - start.place) @ (1, -1)) / _DOUBLING, 10), 2)
            else:
                factor = round(_along(mapping, event, pivot, direction) / max(first, 1e-6), 2)
                if options.grid and factor != 1 and (length := np.ptp(pieces.corners @ direction)) > options.grid / 2:
                    factor = max(snapped(length * factor, options.grid), options.grid) / length
            factor = max(float(factor), 0.01)
            return scaled(pieces, factor, centre, axis) if factor != 1 else list(pieces.things), f"× {factor:.2f}"

        return {"move": move, "turn": turn, "scale": scale}[self.mode]

    def draw(self, painter: QPainter, lit: Handle | None, is_held: bool = False) -> None:
        for handle in self.all:
            is_lit = lit is not None and lit.axis == handle.axis
            if is_held and not is_lit:
                continue
            ink, tip = WARM if is_lit else _INKS[handle.axis], handle.line[-1]
            if self._beam and handle.axis == AIM:
                draw_line(painter, polygon(np.array([self._mapping.places(self._beam.source), tip])), ink, 1)
                for radius in (1.5, 7):
                    draw_line(painter, polygon(tip + CIRCLE * radius), ink, 2)
                continue
            if self.mode == "turn":
                draw_line(painter, polygon(handle.line), ink, 2)
                continue
            if handle.axis is not None:
                tip = self.middle + self._arms[handle.axis]
                draw_line(painter, polygon(np.array([self.middle, tip])), ink, 2)
            painter.setPen(QPen(QColor(0, 0, 0, 170), 1))
            painter.setBrush(QColor(ink))
            if self.mode == "scale":
                painter.drawRect(QRectF(tip[0] - 5, tip[1] - 5, 10, 10))
            else:
                x, y = (tip - self.middle) / np.hypot(*(tip - self.middle))
                painter.drawPolygon(polygon(tip + np.array([(9, 0), (-4, 5.5), (-4, -5.5)]) @ [(x, y), (-y, x)]))
