"""Turns a project's camera and a requested picture into a window on the texel grid."""

import math
from dataclasses import dataclass

import numpy as np

from tonewright.projects.errors import TonewrightError, suggestion
from tonewright.projects.limits import MAX_IMAGE_SIDE, MAX_PAN, MAX_SCALE, MAX_SECONDS
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.view import Camera
from tonewright.shaders.constants import VIEWS
from tonewright.world.arrays import Floats, Mask
from tonewright.world.daylight import compass

Pair = tuple[int, int]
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


def camera_axes(camera: Camera) -> Floats:
    """Right, up and forward, as rows."""
    right, back = np.array(compass(camera.yaw + 90)), np.array(compass(camera.yaw, camera.pitch))
    return np.array([right, np.cross(back, right), -back]).round(12)


def natural_scale(project: Project, height: int) -> int:
    """The whole number of pixels to a texel that brings the buffer nearest the look's row count."""
    rows: int = getattr(project.look, project.look.kind).rows
    lower = min(max(height // rows, 1), MAX_SCALE - 1)
    return min((lower, lower + 1), key=lambda scale: abs(height / scale - rows))


class Framing:
    def __init__(self, project: Project, shot: Shot, region: Region | None = None) -> None:
        self.camera, self.shot = project.camera, shot
        self.region = region or Region((0, 0), shot.size)
        self.axes = camera_axes(self.camera)
        self.scale = shot.scale or natural_scale(project, shot.size[1])
        self.pixels_per_metre = self.camera.texels_per_metre * self.scale

        # All in whole pixels: the remainder of the snap is then a whole shift too.
        middle = np.floor(self.axes[:2] @ self.camera.target * self.pixels_per_metre + 0.5).astype(int)
        self.corner = middle + np.multiply(shot.pan, (1, -1)) - np.array(shot.size) // 2
        start = self.corner + self.region.offset
        on_grid = start if self.camera.snap else np.array(self.region.offset)
        self.grid_origin = on_grid // self.scale - MARGIN
        self.pixel_shift = on_grid - self.grid_origin * self.scale
        self.buffer_origin = (start - self.pixel_shift) / self.scale
        width, height = (math.ceil(side / self.scale) + 1 + 2 * MARGIN for side in self.region.size)
        self.buffer_size = (width, height)

    def point_at(self, x: float, y: float) -> Floats:
        """A point on the line of sight through a place in the picture, given in pixels from its upper left."""
        point: Floats = (self.corner + np.array([x, self.shot.size[1] - y])) / self.pixels_per_metre @ self.axes[:2]
        return point

    def pixel_of(self, points: Floats) -> Floats:
        """Where points appear, in pixels from the picture's upper left."""
        upward = points @ self.axes[:2].T * self.pixels_per_metre - self.corner
        return np.asarray(upward * (1, -1) + np.array([0, self.shot.size[1]]))

    def sees(self, boxes: Floats, reach: float) -> Mask:
        """Which boxes, given as least and greatest corners, come within `reach` metres of the buffer."""
        low = self.buffer_origin / self.camera.texels_per_metre
        return overlapping(
            boxes, self.axes[:2], low - reach, low + np.divide(self.buffer_size, self.camera.texels_per_metre) + reach
        )


def projected_span(boxes: Floats, axes: Floats) -> tuple[Floats, Floats]:
    """The least and greatest coordinates of boxes along some axes."""
    middle, radius = boxes.mean(-2) @ axes.T, np.ptp(boxes, axis=-2) / 2 @ np.abs(axes.T)
    return middle - radius, middle + radius


def overlapping(boxes: Floats, axes: Floats, low: Floats, high: Floats) -> Mask:
    least, greatest = projected_span(boxes, axes)
    return np.asarray(((greatest >= low) & (least <= high)).all(-1))
