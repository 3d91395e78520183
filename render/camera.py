"""Turns a project's camera and a requested picture into a window on the texel grid."""

import math
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from tonewright.projects.errors import TonewrightError, suggestion
from tonewright.projects.limits import MAX_IMAGE_SIDE, MAX_PAN, MAX_SCALE, MAX_SECONDS
from tonewright.projects.settings.look import Look
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.view import Camera
from tonewright.shaders.constants import VIEWS
from tonewright.world.arrays import Floats, Ints, Mask
from tonewright.world.colour.daylight import compass
from tonewright.world.colour.halftone import PrintLayout

Pair = tuple[int, int]
Vector = tuple[float, ...]
_FROM_ABOVE = {"yaw": 0.0, "pitch": 90.0, "projection": "orthographic", "snap": True}
_CORNERS = np.array([(0, 0), (0, 1), (1, 0), (1, 1)], float)
FAR = 60.0  # metres past the target; beyond that, shadows and wakes are too small to miss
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
    frame: Pair | None = None  # pixels in its middle that the camera is fitted to, on whole texels; the rest is extra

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

    @property
    def is_from_above(self) -> bool:
        return self.from_above or self.view == "top"

    def timeless(self) -> "Shot":
        return Shot(
            self.size, 0.0, self.scale, self.pan, self.view, self.layer, self.from_above, self.is_isolated, self.frame
        )


@dataclass(frozen=True)
class Region:
    """A part of a picture, in pixels from its lower left."""

    offset: Pair
    size: Pair

    def within(self, size: Pair, offset: Pair = (0, 0)) -> "Region":
        """The part of it that another covers."""
        (left, bottom), (width, height) = self.offset, self.size
        x, y = max(left, offset[0]), max(bottom, offset[1])
        right, top = min(left + width, offset[0] + size[0]), min(bottom + height, offset[1] + size[1])
        return Region((x, y), (max(right - x, 0), max(top - y, 0)))


def dot(first: Vector, second: Vector) -> float:
    """For three numbers, numpy's is several times slower."""
    return first[0] * second[0] + first[1] * second[1] + first[2] * second[2]


@lru_cache(64)
def axes_facing(azimuth: float, elevation: float) -> Floats:
    """Right, up and forward, as rows, for an eye that looks back from that direction."""
    rows = [compass(azimuth + 90), compass(azimuth, elevation + 90), compass(azimuth, elevation + 180)]
    axes = np.array(rows).round(12)
    axes.setflags(write=False)
    return axes


@lru_cache(64)
def _directions(azimuth: float, elevation: float) -> tuple[Vector, ...]:
    return tuple(map(tuple, axes_facing(azimuth, elevation).tolist()))


def camera_axes(camera: Camera) -> Floats:
    return axes_facing(camera.yaw, camera.pitch)


def natural_scale(look: Look, height: int) -> int:
    """The whole number of pixels to a texel that brings the buffer nearest the look's row count."""
    rows: int = look.own.rows
    lower = min(max(height // rows, 1), MAX_SCALE - 1)
    return lower if abs(height / lower - rows) <= abs(height / (lower + 1) - rows) else lower + 1


def game_shot(project: Project, shot: Shot) -> Shot:
    """With a game resolution: that at the shot's scale, or else at the largest whole one that fits."""
    game = project.output.game
    if game is None or shot.frame or project.source.picture:
        return shot
    scale = shot.scale or min(max(min(side // own for side, own in zip(shot.size, game, strict=True)), 1), MAX_SCALE)
    size = (game[0] * scale, game[1] * scale)
    return replace(shot, size=size, scale=scale, frame=size)


@dataclass(frozen=True)
class Frustum:
    """What a rectangle of the texel grid sees."""

    directions: tuple[Vector, ...]  # right, up and forward
    edges: tuple[float, ...]  # left, bottom, right and top, in texels
    texels_per_metre: float
    centre: Vector
    convergence: float
    slack: float = 0  # metres by which it is widened

    @cached_property
    def planes(self) -> Floats:
        """For each edge, an inward normal and its offset."""
        rows, forward = [], self.directions[2]
        for side, texels in enumerate(self.edges):
            metres, across = texels / self.texels_per_metre, self.directions[side % 2]
            slope = metres * self.convergence
            scale = (1 if side < 2 else -1) / math.hypot(1, slope)
            normal = [(own - slope * ahead) * scale for own, ahead in zip(across, forward, strict=True)]
            rows.append([*normal, (slope * self.centre[2] - self.centre[side % 2] - metres) * scale + self.slack])
        return np.array(rows, np.float32)

    @cached_property
    def _box_weights(self) -> Floats:
        return np.concatenate([self.planes[:, :3], np.abs(self.planes[:, :3])], 1)

    def sees(self, boxes: Floats, reach: float) -> Ints:
        """Which boxes come within `reach` metres of it. They are six rows, of middles and then half sizes."""
        return np.flatnonzero((self._box_weights @ boxes + self.planes[:, 3:]).min(0) >= -reach)


class Framing:
    def __init__(
        self, camera: Camera, look: Look, shot: Shot, region: Region | None = None, margin: int = 0, headroom: int = 0
    ) -> None:
        self.shot, self.from_above, self.headroom = shot, shot.is_from_above, headroom
        self.camera = camera = camera.model_copy(update=_FROM_ABOVE) if self.from_above else camera
        self.region = region or Region((0, 0), shot.size)
        self.axes = camera_axes(camera)
        self.directions: tuple[Vector, ...] = _directions(camera.yaw, camera.pitch)
        self.scale = scale = shot.scale or natural_scale(look, shot.size[1])
        self.is_perspective = camera.projection == "perspective"
        self.centre: Vector  # the target along the axes; 0 in an orthographic view, as is `convergence`
        if self.is_perspective:
            self.pixels_per_metre = (shot.frame or shot.size)[1] / (
                2 * camera.distance * math.tan(math.radians(camera.fov / 2))
            )
            self.texels_per_metre = self.pixels_per_metre / scale  # at the target's depth
            self.centre, self.convergence = tuple((self.axes @ camera.target).tolist()), 1 / camera.distance
            x = y = 0  # nothing can hold still under parallax, so the grid stays with the display
        else:
            self.pixels_per_metre, self.texels_per_metre = camera.texels_per_metre * scale, camera.texels_per_metre
            self.centre, self.convergence = (0.0, 0.0, 0.0), 0.0
            step, along = scale if shot.frame else 1, (self.axes[:2] @ camera.target).tolist()
            x, y = (math.floor(each * self.pixels_per_metre / step + 0.5) * step for each in along)

        # All in whole pixels: the remainder of the snap is then a whole shift too.
        middle = [side // 2 for side in shot.size]
        if shot.frame:
            middle = [
                (side - own) // 2 + own // scale // 2 * scale for side, own in zip(shot.size, shot.frame, strict=True)
            ]
        self.corner = (x + shot.pan[0] - middle[0], y - shot.pan[1] - middle[1])
        (left, bottom), (width, height) = self.region.offset, self.region.size
        start = (self.corner[0] + left, self.corner[1] + bottom)
        x, y = start if camera.snap else (left, bottom)
        borrowed = PrintLayout.of(look.print, shot.size).reach if look.traits.has_halftone else 0
        margin += MARGIN + math.ceil(borrowed / scale)
        self.grid_origin = (x // scale - margin, y // scale - margin)
        self.pixel_shift = (x - self.grid_origin[0] * scale, y - self.grid_origin[1] * scale)
        self.buffer_origin = ((start[0] - self.pixel_shift[0]) / scale, (start[1] - self.pixel_shift[1]) / scale)
        self.buffer_size = (
            math.ceil(width / scale) + 1 + 2 * margin,
            math.ceil(height / scale) + 1 + 2 * margin + headroom,
        )

    @classmethod
    def of(cls, project: Project, shot: Shot) -> "Framing":
        return cls(project.camera, project.look, shot)

    @property
    def eye(self) -> Vector:
        camera = self.camera
        return tuple(at - ahead * camera.distance for at, ahead in zip(camera.target, self.directions[2], strict=True))

    def spread(self, points: Floats) -> Floats:
        """How many times farther than the target points are; always 1 in an orthographic view."""
        return np.asarray(1 + self.convergence * (points @ self.axes[2] - self.centre[2]))

    def _rays_through(self, pixels: Floats) -> tuple[Floats, Floats]:
        """Counted from the lower left."""
        across = (pixels + self.corner) / self.pixels_per_metre @ self.axes[:2]
        if not self.is_perspective:
            return across, self.axes[2]
        directions = self.axes[2] + across * self.convergence
        return np.array(self.eye), directions / np.sqrt((directions * directions).sum(-1, keepdims=True))

    def ray_through(self, x: float, y: float) -> tuple[Floats, Floats]:
        """A point on the line of sight through a pixel, counted from the upper left, and its direction."""
        return self._rays_through(np.array([x, self.shot.size[1] - y]))

    @cached_property
    def _corner_rays(self) -> tuple[Floats, Floats]:
        return self._rays_through(_CORNERS * self.shot.size)

    def corners_between(self, low: float, high: float) -> Floats:
        """Points round all that the whole picture sees between two heights, short of the far distance."""
        points, sights = self._corner_rays
        distances = (np.array([[low], [high]]) - points[..., 1]) / np.minimum(sights[..., 1], -1e-3)
        if self.is_perspective:
            distances = np.minimum(np.maximum(distances, 0), self.camera.distance + FAR)
        return np.asarray(points + distances[..., None] * sights).reshape(-1, 3)

    def pixel_of(self, points: Floats) -> Floats:
        """Where points appear, in pixels from the picture's upper left."""
        across = (points @ self.axes[:2].T - self.centre[:2]) / np.maximum(self.spread(points), 1e-3)[..., None]
        return np.asarray((across * self.pixels_per_metre - self.corner) * (1, -1) + np.array([0, self.shot.size[1]]))

    def frustum(self, step: int = 1) -> Frustum:
        """Of the buffer. With a `step`, it moves only that many texels at a time, and holds a little more."""
        (left, bottom), (width, height) = (each // step * step for each in self.buffer_origin), self.buffer_size
        edges = (left, bottom, left + width + step, bottom + height + step)
        if step == 1 or not self.is_perspective:
            return Frustum(self.directions, edges, self.texels_per_metre, self.centre, self.convergence)
        stride = step / self.texels_per_metre
        centre = tuple(round(along / stride) * stride for along in self.centre)
        return Frustum(self.directions, edges, self.texels_per_metre, centre, self.convergence, stride * 3**0.5 / 2)


def projected_span(boxes: Floats, axes: Floats) -> tuple[Floats, Floats]:
    """The least and greatest coordinates of boxes along some axes."""
    low, high = boxes[..., 0, :], boxes[..., 1, :]
    middle, radius = (low + high) / 2 @ axes.T, (high - low) / 2 @ np.abs(axes.T)
    return middle - radius, middle + radius


def overlapping(boxes: Floats, axes: Floats, low: Floats, high: Floats) -> Mask:
    least, greatest = projected_span(boxes, axes)
    return np.asarray(((greatest >= low) & (least <= high)).all(-1))
