"""The base class of tools, with the events and coordinate conversions that they use."""

from dataclasses import dataclass

import numpy as np
from qtpy.QtCore import QPointF
from qtpy.QtGui import QColor, QPainter, QPen, QPolygonF

from tonewright.projects.settings.project import Project
from tonewright.render.camera import Framing
from tonewright.world.arrays import Floats, Mask
from tonewright.world.land.grid import Land
from tonewright.world.land.picking import surface_hit
from tonewright.world.scene.raycast import Ray


@dataclass(frozen=True)
class PointerEvent:
    """The mouse or the pen. `position` is in the widget's own units."""

    position: QPointF
    pressure: float = 1
    inverts: bool = False
    picks: bool = False

    @property
    def place(self) -> Floats:
        return np.array([self.position.x(), self.position.y()])


@dataclass(frozen=True)
class ViewMapping:
    """Converts between the widget and the land."""

    framing: Framing
    land: Land
    ratio: float

    def ground_under(self, position: QPointF) -> Floats:
        """The point of land under a position. Past the world's edge, it is where the ray meets y = 0."""
        pixel = position * self.ratio
        point, forward = self.framing.ray_through(pixel.x(), pixel.y())
        hit = surface_hit(self.land, point, forward, self.framing.is_perspective)
        return point - forward * point[1] / min(forward[1], -0.01) if hit is None else hit

    def ray(self, position: QPointF) -> Ray:
        pixel = position * self.ratio
        return Ray(*self.framing.ray_through(pixel.x(), pixel.y()), 0 if self.framing.is_perspective else -np.inf)

    def level_under(self, position: QPointF, height: float) -> Floats:
        """Where the line of sight meets a level plane. Near the horizon it stops short."""
        ray = self.ray(position)
        rise = height - ray.point[1]
        is_overhead = self.framing.is_perspective and rise > 0
        slope = max(ray.direction[1], 0.01) if is_overhead else min(ray.direction[1], -0.01)
        return np.asarray(ray.at(rise / slope) * (1, 0, 1) + (0, height, 0))

    def places(self, points: Floats) -> Floats:
        """In the widget, as an array."""
        return self.framing.pixel_of(points) / self.ratio

    def is_ahead(self, points: Floats) -> Mask:
        return self.framing.spread(points) > 0.02

    def metres_per_pixel(self, points: Floats) -> Floats:
        return self.framing.spread(points) * self.ratio / self.framing.pixels_per_metre

    def on_screen(self, points: Floats) -> list[QPointF]:
        return [QPointF(x, y) for x, y in self.places(points).tolist()]

    def draped(self, x: Floats, z: Floats) -> QPolygonF:
        points = np.stack([x, self.land.surface_at(x, z), z], -1)
        return QPolygonF(self.on_screen(points[self.is_ahead(points)]))

    def ring(self, x: float, z: float, radius: float) -> QPolygonF:
        angles = np.linspace(0, 2 * np.pi, 145)
        return self.draped(x + radius * np.cos(angles), z + radius * np.sin(angles))


def draw_line(painter: QPainter, line: QPolygonF, colour: str = "white", width: float = 1.5) -> None:
    """Draws a polyline with a dark edge, so that it is visible on both snow and shade."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for pen in (QPen(QColor(0, 0, 0, 130), width + 2), QPen(QColor(colour), width)):
        painter.setPen(pen)
        painter.drawPolyline(line)


class Tool:
    """`press` returns whether the tool takes the drag. This base class takes none, so dragging moves the camera."""

    def press(self, event: PointerEvent) -> bool:
        return False

    def drag(self, event: PointerEvent) -> None:
        pass

    def release(self) -> None:
        pass

    def preview(self, hover: PointerEvent | None) -> Project | None:
        """What a click would make of the project, to be drawn in its place."""
        return None

    def draw(self, painter: QPainter, hover: PointerEvent | None) -> None:
        pass
