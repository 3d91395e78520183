"""Moves the camera: drag to pan, wheel to zoom, and turns in steps."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from qtpy.QtCore import QPointF

from tonewright.editor.document import Document, GestureGrouper
from tonewright.editor.viewport.base import Viewport
from tonewright.editor.worlds import Worlds
from tonewright.projects.schema import describe
from tonewright.projects.settings.view import MAX_REACH, YAW_STEP
from tonewright.render.camera import Framing
from tonewright.world.arrays import Floats
from tonewright.world.scene.layout import Layout
from tonewright.world.scene.siting import pivot

ZOOM_STOPS = (1, 1.5, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48)
_WHEEL_NOTCH = 120
_ORBIT = 0.25  # degrees for each pixel dragged
_DOLLY = 0.85  # the factor on the camera distance for each wheel notch
_FRAMED_SHARE, _LEAST_FRAMED = 0.8, 0.5  # of the view at most, and metres each way at least
_PAN_MARGIN = 8.0  # metres that the middle of the view may go beyond the world


@dataclass(frozen=True)
class _Drag:
    start: QPointF
    framing: Framing
    orbits: bool


def _target(point: Floats) -> list[float]:
    return [float(part) for part in np.clip(point, -MAX_REACH, MAX_REACH).round(5)]


class Navigation:
    def __init__(self, document: Document, viewport: Viewport, worlds: Worlds) -> None:
        self._document, self._viewport, self._worlds = document, viewport, worlds
        self._drag: _Drag | None = None
        self._wheel = 0
        self._zooming = GestureGrouper()
        self._turning = GestureGrouper()
        self._home = document.project.camera
        document.replaced.connect(self._note_home)

    @property
    def is_dragging(self) -> bool:
        return self._drag is not None

    def grab(self, position: QPointF, orbits: bool = False) -> None:
        framing = self._viewport.framing()
        self._drag = _Drag(position, framing, orbits and framing.is_perspective)

    def _orbit(self, drag: _Drag, moved: QPointF) -> None:
        camera = drag.framing.camera
        pitches = describe(("camera", "pitch"))
        pitch = np.clip(camera.pitch + moved.y() * _ORBIT, pitches.low, pitches.high)
        changes = {"camera.yaw": round((camera.yaw - moved.x() * _ORBIT) % 360, 2), "camera.pitch": round(pitch, 2)}
        self._document.edit(changes, "Orbit", drag)

    def drag(self, position: QPointF) -> None:
        if self._drag and self._drag.orbits:
            self._orbit(self._drag, position - self._drag.start)
        elif self._drag:
            framing = self._drag.framing
            moved = self._viewport.to_pixels(position - self._drag.start).toPoint()
            shift = np.array([-moved.x(), moved.y()]) @ framing.axes[:2] / framing.pixels_per_metre
            if framing.is_perspective:  # along the ground, or the eye would sink into it
                shift -= framing.axes[2] * shift[1] / min(framing.axes[2, 1], -0.2)
                shift[1] = 0
            target = self._near_the_world(framing.camera.target + shift, framing)
            self._document.edit({"camera.target": _target(target)}, "Pan", self._drag)

    def _near_the_world(self, target: Floats, framing: Framing) -> Floats:
        """Stops a pan before the land is lost from view."""
        world = self._worlds.newest(self._document.project)
        forward = framing.axes[2]
        if world is None or world.land.is_absent:
            return target
        if framing.is_perspective:
            return np.asarray(
                np.clip(target, world.bounds[0] - _PAN_MARGIN, world.bounds[1] + (_PAN_MARGIN, MAX_REACH, _PAN_MARGIN))
            )
        ground = target - forward * (target[1] - world.bounds[1, 1] / 2) / forward[1]
        excess = (
            ground - np.clip(ground, world.bounds[0] - _PAN_MARGIN, world.bounds[1] + _PAN_MARGIN)
        ) @ framing.axes[:2].T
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
        """Zooms so that the point under `about` stays where it is on screen."""
        framing = self._viewport.framing()
        if framing.is_perspective:
            span = describe(("camera", "distance"))
            distance = np.clip(round(framing.camera.distance * _DOLLY**steps, 2), span.low, span.high)
            self._document.edit({"camera.distance": distance}, "Zoom", self._zooming.gesture())
            return
        now = framing.camera.texels_per_metre
        if steps > 0:
            stop = np.searchsorted(ZOOM_STOPS, now, "right") + steps - 1
        else:
            stop = np.searchsorted(ZOOM_STOPS, now, "left") + steps
        zoom = ZOOM_STOPS[int(np.clip(stop, 0, len(ZOOM_STOPS) - 1))]
        target = np.array(framing.camera.target)
        if about is not None and self._viewport.arrange()[0].place == self._viewport.whole_pane().place:
            pixel = self._viewport.to_pixels(about)
            offset = (framing.ray_through(pixel.x(), pixel.y())[0] - target) @ framing.axes[:2].T
            target += offset @ framing.axes[:2] * (1 - now / zoom)
        changes = {"camera.texels_per_metre": zoom, "camera.target": _target(target)}
        self._document.edit(changes, "Zoom", self._zooming.gesture())

    def _pivot(self, framing: Framing) -> Floats:
        """What is in the middle of the view; an orthographic pan may have left the target above or below it."""
        world = self._worlds.newest(self._document.project)
        target = np.array(framing.camera.target)
        forward = framing.axes[2]
        if framing.is_perspective:
            return target
        hit = pivot(self._document.project, world.land, target, forward) if world else None
        return target - forward * target[1] / forward[1] if hit is None else hit

    def toggle_projection(self) -> None:
        """Keeps the middle of the view at about its size."""
        framing = self._viewport.framing()
        camera, rows = framing.camera, (framing.shot.frame or framing.shot.size)[1] / framing.scale
        changes: dict[str, object] = {"camera.target": _target(self._pivot(framing))}
        if framing.is_perspective:
            zoom = min(ZOOM_STOPS, key=lambda stop: abs(stop - framing.texels_per_metre))
            changes |= {
                "camera.projection": "orthographic",
                "camera.texels_per_metre": zoom,
                "camera.pitch": max(camera.pitch, 20),
            }
        else:
            distance = rows / camera.texels_per_metre / 2 / np.tan(np.radians(camera.fov / 2))
            changes |= {"camera.projection": "perspective", "camera.distance": np.clip(round(distance, 1), 2, 400)}
        self._document.edit(changes, "Projection")

    def turn(self, steps: int) -> None:
        framing = self._viewport.framing()
        if framing.from_above:
            self._document.refused.emit("From above, north is always up")
            return
        yaw = (round(framing.camera.yaw / YAW_STEP) + steps) * YAW_STEP % 360
        self._document.edit(
            {"camera.yaw": yaw, "camera.target": _target(self._pivot(framing))}, "Turn", self._turning.gesture()
        )

    def look_at(self, x: float, z: float, gesture: object = None) -> None:
        world = self._worlds.newest(self._document.project)
        height = world.land.surface_at(np.array(x), np.array(z)) if world else 0
        self._document.edit({"camera.target": _target(np.array([x, height, z]))}, "Centre view", gesture)

    def frame(self, indices: Iterable[int]) -> None:
        """Centres the view on some things, and zooms so that they fill most of it."""
        project = self._document.project
        world, things = self._worlds.newest(project), [project.things[index] for index in indices]
        if world is None or not things:
            return
        framing, layout = self._viewport.framing(), Layout.of(project, world.land, things)
        centre = layout.bounds.mean(0)
        reach = np.maximum(np.abs((layout.corners.reshape(-1, 3) - centre) @ framing.axes.T).max(0), _LEAST_FRAMED)
        pixels_per_metre = (_FRAMED_SHARE * np.array(framing.shot.size) / 2 / reach[:2]).min()
        changes: dict[str, object] = {"camera.target": _target(centre)}
        if framing.is_perspective:
            span = describe(("camera", "distance"))
            distance = framing.camera.distance * framing.pixels_per_metre / pixels_per_metre + reach[2]
            changes["camera.distance"] = np.clip(round(distance, 2), span.low, span.high)
        else:
            fitting = [stop for stop in ZOOM_STOPS if stop * framing.scale <= pixels_per_metre]
            changes["camera.texels_per_metre"] = max(fitting, default=ZOOM_STOPS[0])
        self._document.edit(changes, "Frame")

    def reset(self) -> None:
        """Returns the camera to where it was when the project was opened."""
        self._document.edit({"camera": self._home}, "Reset camera")

    def _note_home(self) -> None:
        self._home = self._document.project.camera
