"""Turns a project's camera and a requested picture into a window on the texel grid."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tonewright.projects.errors import TonewrightError, suggestion
from tonewright.projects.limits import MAX_IMAGE_SIDE, MAX_PAN, MAX_SCALE, MAX_SECONDS
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.view import Camera
from tonewright.shaders.constants import VIEWS
from tonewright.world.arrays import Floats, Mask
from tonewright.world.colour.daylight import compass
from tonewright.world.colour.halftone import PrintLayout

Pair = tuple[int, int]
_FROM_ABOVE = {"yaw": 0.0, "pitch": 90.0, "projection": "orthographic", "snap": True}
_INWARD = np.array([[1], [1], [-1], [-1]])
MARGIN = 2  # texels drawn beyond each side, so that edges are found there too


@dataclass(frozen=True)
class Shot:
    """What a picture depends on besides its project. `pan` is in pixels, right and down."""

    size: Pair
    time: float = 0.0
    scale: int | None = None
    pan: Pair = (0, 0)
    view: str = "final"
    layer: str | None = None  # the only one that the paint view marks
    from_above: bool = False  # as the flat renderer sees the world; the top view implies it
    is_isolated: bool = False  # only the placed props and models are drawn

    def __post_init__(self) -> None:
        if not all(1 <= side <= MAX_IMAGE_SIDE for side in self.size):
            raise TonewrightError(f"size: {self.size[0]}x{self.size[1]} should be 1 to {MAX_IMAGE_SIDE} pixels a side")
        if self.scale is not None and not 1 <= self.scale <= MAX_SCALE:
            raise TonewrightError(f"scale: {self.scale} should be from 1 to {MAX_SCALE}")
        if not abs(self.time) <= MAX_SECONDS:
            raise TonewrightError(f"time: {self.time} should be a number of seconds within ±{MAX_SECONDS:g}")
        if not all(abs(part) <= MAX_PAN for part in self.pan):
            raise TonewrightError(f"pan: should be within ±{MAX_PAN} pixels")
        if self.view not in VIEWS:
            raise TonewrightError(f"view: {self.view!r} is not known; {suggestion(self.view, VIEWS)}")


@dataclass(frozen=True)
class Region:
    """A part of a picture, in pixels from its lower left."""

    offset: Pair
    size: Pair


def axes_facing(azimuth: float, elevation: float) -> Floats:
    """Right, up and forward, as rows, for an eye that looks back from that direction."""
    rows = [compass(azimuth + 90), compass(azimuth, elevation + 90), compass(azimuth, elevation + 180)]
    return np.array(rows).round(12)


def camera_axes(camera: Camera) -> Floats:
    return axes_facing(camera.yaw, camera.pitch)


def natural_scale(project: Project, height: int) -> int:
    """The whole number of pixels to a texel that brings the buffer nearest the look's row count."""
    rows: int = getattr(project.look, project.look.kind).rows
    lower = min(max(height // rows, 1), MAX_SCALE - 1)
    return min((lower, lower + 1), key=lambda scale: abs(height / scale - rows))


class Framing:
    def __init__(self, project: Project, shot: Shot, region: Region | None = None) -> None:
        self.shot, self.from_above = shot, shot.from_above or shot.view == "top"
        self.camera = project.camera.model_copy(update=_FROM_ABOVE) if self.from_above else project.camera
        self.region = region or Region((0, 0), shot.size)
        self.axes = camera_axes(self.camera)
        self.scale = shot.scale or natural_scale(project, shot.size[1])
        self.is_perspective = self.camera.projection == "perspective"
        self.pixels_per_metre = self.camera.texels_per_metre * self.scale  # at the target's depth
        self.centre, self.convergence = np.zeros(3), 0.0  # the target along the axes, and one over its distance
        if self.is_perspective:
            self.pixels_per_metre = shot.size[1] / (
                2 * self.camera.distance * math.tan(math.radians(self.camera.fov / 2))
            )
            self.centre, self.convergence = self.axes @ self.camera.target, 1 / self.camera.distance
        self.texels_per_metre = (
            self.pixels_per_metre / self.scale if self.is_perspective else self.camera.texels_per_metre
        )

        # All in whole pixels: the remainder of the snap is then a whole shift too.
        middle = np.floor(self.axes[:2] @ self.camera.target * self.pixels_per_metre + 0.5).astype(int)
        if self.is_perspective:  # nothing can hold still under parallax, so the grid stays with the display
            middle = np.zeros(2, int)
        self.corner = middle + np.multiply(shot.pan, (1, -1)) - np.array(shot.size) // 2
        start = self.corner + self.region.offset
        on_grid = start if self.camera.snap else np.array(self.region.offset)
        borrowed = PrintLayout.of(project.look.print, shot.size).reach if project.look.kind == "print" else 0
        margin = MARGIN + math.ceil(borrowed / self.scale)
        self.grid_origin = on_grid // self.scale - margin
        self.pixel_shift = on_grid - self.grid_origin * self.scale
        self.buffer_origin = (start - self.pixel_shift) / self.scale
        width, height = (math.ceil(side / self.scale) + 1 + 2 * margin for side in self.region.size)
        self.buffer_size = (width, height)
        self._planes: dict[int, Floats] = {}

    @cached_property
    def eye(self) -> Floats:
        return np.asarray(self.camera.target - self.axes[2] * self.camera.distance)

    def spread(self, points: Floats) -> Floats:
        """How many times farther than the target points are; always 1 in an orthographic view."""
        return np.asarray(1 + self.convergence * (points @ self.axes[2] - self.centre[2]))

    def ray_through(self, x: float, y: float) -> tuple[Floats, Floats]:
        """A point on the line of sight through a pixel, counted from the upper left, and its direction."""
        across = (self.corner + np.array([x, self.shot.size[1] - y])) / self.pixels_per_metre @ self.axes[:2]
        if not self.is_perspective:
            return across, self.axes[2]
        direction = self.axes[2] + across * self.convergence
        return self.eye, direction / np.linalg.norm(direction)

    def pixel_of(self, points: Floats) -> Floats:
        """Where points appear, in pixels from the picture's upper left."""
        across = (points @ self.axes[:2].T - self.centre[:2]) / np.maximum(self.spread(points), 1e-3)[..., None]
        return np.asarray((across * self.pixels_per_metre - self.corner) * (1, -1) + np.array([0, self.shot.size[1]]))

    def planes(self, step: int = 1) -> Floats:
        """The buffer's left, bottom, right and top, each as an inward normal and its offset.

        With a `step`, they move only that many texels at a time, and hold a little more.
        """
        if step not in self._planes:
            corner = self.buffer_origin // step * step
            edges = np.concatenate([corner, corner + self.buffer_size + step])[:, None] / self.texels_per_metre
            normals = (self.axes[[0, 1, 0, 1]] - edges * self.convergence * self.axes[2]) * _INWARD
            planes = np.hstack([normals, -_INWARD * edges - normals @ (self.centre @ self.axes)[:, None]])
            self._planes[step] = planes / np.hypot(1, edges * self.convergence)
        return self._planes[step]

    def sees(self, boxes: Floats, reach: float, step: int = 1) -> Mask:
        """Which boxes, given as least and greatest corners, come within `reach` metres of the buffer."""
        planes = self.planes(step)
        return np.asarray((projected_span(boxes, planes[:, :3])[1] + planes[:, 3] >= -reach).all(-1))


def projected_span(boxes: Floats, axes: Floats) -> tuple[Floats, Floats]:
    """The least and greatest coordinates of boxes along some axes."""
    low, high = boxes[..., 0, :], boxes[..., 1, :]
    middle, radius = (low + high) / 2 @ axes.T, (high - low) / 2 @ np.abs(axes.T)
    return middle - radius, middle + radius


def overlapping(boxes: Floats, axes: Floats, low: Floats, high: Floats) -> Mask:
    least, greatest = projected_span(boxes, axes)
    return np.asarray(((greatest >= low) & (least <= high)).all(-1))
