"""Moves the camera: drag to pan, wheel to zoom, and turns in steps."""

from dataclasses import dataclass

import numpy as np
from qtpy.QtCore import QPointF

from tonewright.editor.document import Burst, Document
from tonewright.editor.viewport import Viewport
from tonewright.editor.worlds import Worlds
from tonewright.projects.edits import without
from tonewright.projects.settings.view import MAX_REACH, YAW_STEP
from tonewright.render.camera import Framing
from tonewright.world.arrays import Floats
from tonewright.world.picking import surface_hit

ZOOM_STOPS = (1, 1.5, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48)
_WHEEL_NOTCH = 120
_STRAY = 8.0  # metres that the middle of the view may go beyond the world


@dataclass(frozen=True)
class _Drag:
    start: QPointF
    framing: Framing


def _target(point: Floats) -> list[float]:
    return [float(part) for part in np.clip(point, -MAX_REACH, MAX_REACH).round(5)]


class Navigation:
    def __init__(self, document: Document, viewport: Viewport, worlds: Worlds) -> None:
        self._document, self._viewport, self._worlds = document, viewport, worlds
        self._drag: _Drag | None = None
        self._wheel, self._zooming, self._turning = 0, Burst(), Burst()

    @property
    def is_dragging(self) -> bool:
        return self._drag is not None

    def grab(self, position: QPointF) -> None:
        self._drag = _Drag(position, self._viewport.framing())

    def drag(self, position: QPointF) -> None:
        if self._drag:
            framing, moved = self._drag.framing, self._viewport.to_pixels(position - self._drag.start).toPoint()
            shift = np.array([-moved.x(), moved.y()]) @ framing.axes[:2] / framing.pixels_per_metre
            target = self._near_the_world(framing.camera.target + shift, framing)
            self._document.edit({"camera.target": _target(target)}, "Pan", self._drag)

    def _near_the_world(self, target: Floats, framing: Framing) -> Floats:
        """Stops a pan before the land is lost from view."""
        world, forward = self._worlds.newest(self._document.project), framing.axes[2]
        if world is None:
            return target
        ground = target - forward * (target[1] - world.bounds[1, 1] / 2) / forward[1]
        excess = (ground - np.clip(ground, world.bounds[0] - _STRAY, world.bounds[1] + _STRAY)) @ framing.axes[:2].T
        return np.asarray(target - excess @ framing.axes[:2])

    def drop(self) -> None:
        self._drag = None

    def wheel(self, delta: int, position: QPointF) -> None:
        self._wheel += delta  # a touchpad sends fractions of a notch
        steps = int(self._wheel / _WHEEL_NOTCH)
        self._wheel -= steps * _WHEEL_NOTCH
        if steps and not self.is_dragging:
            self.zoom(steps, position)

    def zoom(self, steps: int, about: QPointF | None = None) -> None:
        """What lies under `about` stays there."""
        framing = self._viewport.framing()
        now = framing.camera.texels_per_metre
        stop = np.searchsorted(ZOOM_STOPS, now, "right" if steps > 0 else "left") + steps - (steps > 0)
        zoom = ZOOM_STOPS[int(np.clip(stop, 0, len(ZOOM_STOPS) - 1))]
        target = np.array(framing.camera.target)
        if about is not None and framing.shot.size == self._viewport.pixel_size:
            pixel = self._viewport.to_pixels(about)
            offset = (framing.point_at(pixel.x(), pixel.y()) - target) @ framing.axes[:2].T
            target += offset @ framing.axes[:2] * (1 - now / zoom)
        changes = {"camera.texels_per_metre": zoom, "camera.target": _target(target)}
        self._document.edit(changes, "Zoom", self._zooming.gesture())

    def turn(self, steps: int) -> None:
        """Turns about the ground in the middle of the view; a pan may have left the target above or below it."""
        framing, world = self._viewport.framing(), self._worlds.newest(self._document.project)
        target, forward = np.array(framing.camera.target), framing.axes[2]
        pivot = surface_hit(world.land, target, forward) if world else None
        if pivot is None:
            pivot = target - forward * target[1] / forward[1]
        yaw = (round(framing.camera.yaw / YAW_STEP) + steps) * YAW_STEP % 360
        self._document.edit({"camera.yaw": yaw, "camera.target": _target(pivot)}, "Turn", self._turning.gesture())

    def look_at(self, x: float, z: float) -> None:
        world = self._worlds.newest(self._document.project)
        height = world.land.surface_at(np.array(x), np.array(z)) if world else 0
        self._document.edit({"camera.target": _target(np.array([x, height, z]))}, "Centre view")

    def reset(self) -> None:
        paths = ("camera.target", "camera.yaw", "camera.pitch", "camera.texels_per_metre")
        self._document.apply(without(self._document.project, *paths), "Reset camera")
