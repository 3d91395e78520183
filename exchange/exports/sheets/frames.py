"""A set-up's frames, as arrays."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from tonewright.exchange.exports.job import ExportJob
from tonewright.exchange.exports.sheets.as_sprite import LARGEST_SPRITE, SpriteDrawer
from tonewright.exchange.exports.sheets.from_scene import SceneDrawer, prop_points
from tonewright.exchange.exports.sheets.staging import Stage, view_axes
from tonewright.exchange.exports.sheets.subject import Subject
from tonewright.exchange.exports.sheets.timing import Timing, timings
from tonewright.projects.errors import SettingError, TonewrightError
from tonewright.projects.limits import MAX_BONES, MAX_IMAGE_SIDE, MAX_SHEET_FRAMES, MAX_SHEET_PIXELS
from tonewright.projects.settings.sheets import UNSAVED, SheetSetup
from tonewright.render.camera import Pair, natural_scale
from tonewright.render.figures.eyes import Point, eyes_at
from tonewright.render.figures.figure import Poses
from tonewright.render.figures.steadying import Steadied, without_twinkles
from tonewright.world.arrays import Array, Bytes, Floats
from tonewright.world.scene.packs import PLAIN_PACK

MATCHING = ("normals", "depth", "emission", "shadow")
_BORDER = 1  # clear texels round each frame


@dataclass(frozen=True, eq=False)
class Run:
    """One clip, from every direction."""

    timing: Timing
    layers: dict[str, Bytes]  # "final", and those of `MATCHING` that were asked for: [direction, frame, y, x, rgba]
    bones: Floats  # [direction, frame, bone, 3], in pixels: right and down from the upper left, and toward the eye
    outline: Array | None = None  # which pixels are the outer line, if an Aseprite file will need that


@dataclass(frozen=True, eq=False)
class Sheet:
    name: str  # the subject's
    runs: list[Run]
    angles: tuple[float, ...]  # of the directions, anticlockwise from facing the camera
    size: Pair  # of a frame
    pivot: Pair  # a corner between pixels, from a frame's upper left
    pixels_per_metre: float
    metres_deep: float  # from black to white, on the depth sheet
    notes: list[str]


class SheetPlan:
    """Everything short of drawing. Making one refuses whatever is wrong with a set-up."""

    def __init__(self, job: ExportJob, setup: SheetSetup, key: str = UNSAVED) -> None:
        if not job.has_gl:
            raise TonewrightError("a sheet needs OpenGL, since the flat renderer sees only from above")
        self._job, self.setup, self._key, project = job, setup, key, job.project
        self.subject = subject = Subject.of(project, setup, key)
        self.timings = timings(subject, setup, key)
        self.count = setup.directions * sum(len(each.seconds) for each in self.timings)
        is_print, figure = project.look.traits.has_halftone, subject.figure
        self._scale = project.export.scale or (natural_scale(project.look, project.output.height) if is_print else 1)
        self._refuse_excess((setup.frame,) * 2)
        ground = float(figure.placing[1, 3]) if figure and not (subject.thing.tilt or subject.thing.roll) else 0.0
        self._angles = tuple(360 * index / setup.directions for index in range(setup.directions))
        own = {
            timing: Stage.round(
                figure.points(self._poses(timing)) if figure else [prop_points(job, subject)],
                tuple(angle + setup.turn for angle in self._angles),
                project.camera.pitch if setup.pitch is None else setup.pitch,
                ground if setup.shadow else None,
            )
            for timing in self.timings
        }
        self._stage = Stage.joined(list(own.values()))
        self._room_round = {timing: self._stage.room_round(stage) for timing, stage in own.items()}
        self._can_pose = figure is not None and figure.spans[0].stop <= MAX_BONES
        is_drawn = figure and (setup.clips or project.packs.get(figure.pieces[0].pack, PLAIN_PACK).drawn)
        self._is_sprite = bool(self._can_pose and is_drawn and not is_print)
        self._room = setup.frame // self._scale - 2 * (_BORDER + (self._is_sprite and setup.outline == "outer")) - 1
        if self._is_fitted and self._room < 1:
            least = setup.frame + (1 - self._room) * self._scale
            raise SettingError(f"{key}.frame: {subject.name} needs at least {least} pixels")
        zoom = setup.zoom or project.camera.texels_per_metre
        self._stage = self._stage.fitted(self._room) if self._is_fitted else replace(self._stage, zoom=zoom)
        self._is_sprite &= max(self._stage.canvas) <= LARGEST_SPRITE
        width, height = (side * self._scale for side in self._stage.canvas)
        self.most_size = (setup.frame, setup.frame) if setup.frame else (width, height)
        self._refuse_excess(self.most_size)
        if setup.frame and (needed := self._stage.zoom / self._stage.fitted(1).zoom * self._scale) > setup.frame:
            raise SettingError(f"{key}.frame: {subject.name} needs over {needed:.0f} pixels at this zoom")

    @property
    def _is_fitted(self) -> bool:
        return bool(self.setup.frame and not self.setup.zoom)

    def _poses(self, timing: Timing) -> Poses:
        assert self.subject.figure
        return self.subject.figure.poses(timing.clip, timing.seconds, timing.in_place)

    def eyes_at(self, sheet: Sheet, direction: int, frame: int, pixel: tuple[float, float]) -> list[Point]:
        """For the `eyes` setting: a pair with one at a pixel of the sheet's first run, if the model is there."""
        if not (self._is_sprite and self.subject.figure):
            return []
        timing, axes = sheet.runs[0].timing, view_axes(-self._stage.angles[direction], self._stage.pitch)
        pose = self._poses(replace(timing, seconds=timing.seconds[frame : frame + 1]))
        place = np.subtract(pixel, sheet.pivot) * (1, -1) / sheet.pixels_per_metre
        return eyes_at(self.subject.figure, pose, axes, place)

    def _refuse_excess(self, size: Pair) -> None:
        pixels = self.count * size[0] * size[1] * (1 + sum(getattr(self.setup, name) for name in MATCHING))
        for amount, limit, what in (
            (self.count, MAX_SHEET_FRAMES, "frames"),
            (max(size), MAX_IMAGE_SIDE // 2, "pixels along a frame"),
            (pixels, MAX_SHEET_PIXELS, "pixels"),
        ):
            if amount > limit:
                raise TonewrightError(
                    f"{self._key}: the sheet would have {amount:,} {what}, and the limit is {limit:,}; "
                    "use smaller frames, or fewer clips, frames or directions"
                )

    def _runs(self, stage: Stage, chosen: list[Timing]) -> Iterator[Run]:
        """On the stage's whole canvas."""
        job, subject, setup, scale, figure = self._job, self.subject, self.setup, self._scale, self.subject.figure
        needs_sprite = self._is_sprite or (setup.emission and self._can_pose and max(stage.canvas) <= LARGEST_SPRITE)
        sprites = SpriteDrawer(job, subject, setup, stage) if needs_sprite else None
        scene = None if self._is_sprite else SceneDrawer(job, subject, setup, stage, scale)
        done, total = 0, setup.directions * sum(len(each.seconds) for each in chosen)
        for timing in chosen:
            shape, poses = (setup.directions, len(timing.seconds)), self._poses(timing) if figure else None
            is_steady = setup.steady and self._is_sprite
            steadied = Steadied.of(poses, figure.boxes, stage.zoom, is_steady) if poses and figure else None
            parts, marks = list[dict[str, Bytes]](), np.zeros((*shape, len(setup.bones), 3))
            for direction, angle in enumerate(stage.angles):
                job.progress(done / total)
                axes, drawn = view_axes(-angle, stage.pitch), []
                if poses and figure and steadied:
                    bones, lit = steadied.seen(axes)
                    marks[direction] = (bones[:, figure.spans[-1], :, 3] * (1, -1, 1) + (*stage.pivot, 0)) * scale
                    drawn = list(sprites.frames(poses, bones, lit)) if sprites else []
                if scene:
                    glows = chain.from_iterable(_enlarged(each["emission"], scale) for each in drawn)
                    drawn = [scene.frame(timing, at, angle) for at in timing.seconds]
                    for frame, glow in zip(drawn, glows, strict=False):
                        frame["emission"][..., :3] = glow[..., :3] * (frame["final"][..., 3:] > 0)
                parts += drawn
                done += shape[1]
            layers = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
            layers = {name: each.reshape(*shape, *each.shape[1:]) for name, each in layers.items()}
            if is_steady and setup.clean_up:
                layers["final"] = without_twinkles(layers["final"], timing.loops)
            if not scene:
                layers = {name: _enlarged(each, scale) for name, each in layers.items()}
            outline = layers.pop("outline", None)
            yield Run(timing, layers, marks, outline)

    def _tried(self, stage: Stage, chosen: list[Timing], most: float) -> tuple[list[Run], int, int, int] | None:
        """The runs, and the half width, top and bottom that hold them. None as soon as that is over `most` pixels."""
        (x, y), margin = (each * self._scale for each in stage.pivot), _BORDER * self._scale
        runs, half, top, bottom = {}, 0, y, y
        for run in self._runs(stage, sorted(chosen, key=self._room_round.__getitem__)):  # the likeliest to, first
            runs[run.timing] = run
            rows, columns = np.nonzero(np.any([each[..., 3].any((0, 1)) for each in run.layers.values()], 0))
            if len(rows):
                half = max(half, x - int(columns.min()), int(columns.max()) + 1 - x)
                top, bottom = min(top, int(rows.min())), max(bottom, int(rows.max()) + 1)
            if max(2 * half, bottom - top) + 2 * margin > most:
                return None
        if not half:
            raise TonewrightError(f"{self.subject.name} is too small to see at this zoom")
        return [runs[timing] for timing in chosen], half + margin, top - margin, bottom + margin

    def drawn(self, only: slice = slice(None)) -> Sheet:
        """`only` picks some of the clips, which keep the scale that all of them need, to within a pixel."""
        stage, frame, scale, name, room = self._stage, self.setup.frame, self._scale, self.subject.name, self._room
        while not (
            found := self._tried(stage, self.timings[only], frame if self._is_fitted and room > 1 else math.inf)
        ):
            stage = stage.fitted(room := room - 1)  # a thin or a steadied limb reached the border
        (runs, half, top, bottom), (x, y) = found, (each * scale for each in stage.pivot)
        width, height, margin = 2 * half, bottom - top, _BORDER * scale
        if frame:
            if max(width, height) - 2 * margin > frame:
                raise SettingError(f"{self._key}.frame: {name} needs at least {max(width, height)} pixels")
            top, width, height = (top + bottom - frame) // 2, frame, frame
        left = x - width // 2
        for index, run in enumerate(runs):
            layers = {layer: _cropped(each, left, top, width, height) for layer, each in run.layers.items()}
            outline = None if run.outline is None else _cropped(run.outline, left, top, width, height)
            runs[index] = Run(run.timing, layers, run.bones - (left, top, 0), outline)
        deep = 2 * (stage.reach if self._is_sprite else np.ceil(stage.reach)) / stage.zoom
        notes = list(self.subject.notes())
        return Sheet(name, runs, self._angles, (width, height), (x - left, y - top), stage.zoom * scale, deep, notes)


def _enlarged(frames: Bytes, scale: int) -> Bytes:
    return frames.repeat(scale, -3).repeat(scale, -2) if scale > 1 else frames


def _cropped(frames: Array, left: int, top: int, width: int, height: int) -> Array:
    cropped = np.zeros((*frames.shape[:2], height, width, frames.shape[-1]), frames.dtype)
    kept = frames[:, :, max(top, 0) : top + height, max(left, 0) : left + width]
    cropped[:, :, max(-top, 0) :, max(-left, 0) :][:, :, : kept.shape[2], : kept.shape[3]] = kept
    return cropped


def sheet_frames(job: ExportJob, setup: SheetSetup, only: slice = slice(None)) -> Sheet:
    """Draws a set-up, and writes nothing. Of the job it uses only the project, `draw` and `progress`.

    `sheet.runs[clip].layers["final"][direction, frame]` is one RGBA frame. For a quick preview, `only` picks some of
    the clips. `Subject.of` lists clips and rival parts without drawing, and `timings` gives each clip's frames.
    """
    return SheetPlan(job, setup).drawn(only)
