"""One stroke of a brush, from press to release."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from threading import Lock

import numpy as np

from tonewright.projects.edits import with_values
from tonewright.projects.errors import SettingError, TonewrightError, suggestion
from tonewright.projects.paint_edits import with_maps, without_things
from tonewright.projects.schema import describe
from tonewright.projects.settings.project import PAINTABLE, Project
from tonewright.projects.settings.view import MAX_REACH
from tonewright.projects.validation import checked
from tonewright.world.brushes import layers, terrain
from tonewright.world.brushes.brush import Brush, StrokePoint
from tonewright.world.brushes.canvas import Canvas
from tonewright.world.brushes.materials import flood_filling, laying, laying_road
from tonewright.world.build import Blueprint, World, WorldBuilder

_TOOLS: dict[str, Callable[[Canvas, StrokePoint], terrain.Move]] = {
    "raise": partial(terrain.lifting, sign=1),
    "lower": partial(terrain.lifting, sign=-1),
    "flatten": terrain.flattening,
    "smooth": terrain.smoothing,
    "river": terrain.river,
    "flood": terrain.flooding,
    "drain": terrain.draining,
    "scatter": layers.scattering,
    "erase": layers.erasing,
    "setting": layers.painting_setting,
    "material": laying,
    "fill": flood_filling,
    "road": laying_road,
    "rub_out": layers.rubbing_out,
}
_BUILDER = WorldBuilder()  # shared between calls, so that a script's strokes rebuild only their regions
_BUILDER_LOCK = Lock()
OPPOSITES = {
    "raise": "lower",
    "lower": "raise",
    "flatten": "smooth",
    "smooth": "flatten",
    "river": "drain",
    "flood": "drain",
    "drain": "flood",
    "scatter": "erase",
    "erase": "scatter",
}


def acting_tool(brush: Brush) -> str:
    return OPPOSITES.get(brush.tool, brush.tool) if brush.inverted else brush.tool


class Stroke:
    def __init__(self, project: Project, world: World, brush: Brush, first: StrokePoint) -> None:
        tool = acting_tool(brush)
        if world.land.is_absent and tool != "erase" and not (tool == "scatter" and brush.model):
            raise TonewrightError("This brush needs land, and terrain.shape is none. Choose a shape in the Land panel.")
        self.identity = object()  # for an undo step to hold, without keeping the canvas alive
        self._canvas = Canvas(project, world, brush)
        self._last = first
        self._move = _TOOLS[tool](self._canvas, first)
        self._move(first, first)

    def extend(self, touch: StrokePoint) -> None:
        self._move(self._last, touch)
        self._last = touch

    def applied_to(self, project: Project) -> Project:
        """`project` is the one that the stroke began on, or a later one, whose camera may have moved."""
        before = self._canvas.project
        with_stroke = project.model_copy(update={"paint": before.paint, "things": before.things})
        if self._canvas.added_things:
            return with_values(
                with_stroke, {"things": [*before.things, *self._canvas.added_things], "show_things": True}
            )
        return without_things(with_maps(with_stroke, self._canvas.maps), self._canvas.removed_things)


def _checked_brush(options: Mapping[str, object]) -> Brush:
    brush = checked(Brush, options)
    if brush.parameter not in PAINTABLE:
        raise SettingError(
            f"parameter: {brush.parameter!r} cannot be painted; {suggestion(brush.parameter, PAINTABLE)}"
        )
    spec = describe(tuple(brush.parameter.split(".")))
    if brush.value is not None and not (spec.low or 0) <= brush.value <= (spec.high or 0):
        raise SettingError(f"value: {brush.value} is out of range; {spec.path} is from {spec.low} to {spec.high}")
    return brush


def _touch(point: Sequence[float]) -> StrokePoint:
    try:
        touch = StrokePoint(*map(float, point))
        if np.abs([touch.x, touch.z]).max() <= MAX_REACH and 0 <= touch.pressure <= 1:
            return touch
    except (TypeError, ValueError):
        pass
    raise SettingError(
        f"points: {point!r} should be x and z within ±{MAX_REACH:g} m, and perhaps a pressure from 0 to 1"
    )


def world_of(project: Project) -> World:
    """For a script, which has no viewport to ask."""
    with _BUILDER_LOCK:
        return _BUILDER.build(Blueprint.of(project))


def with_stroke(project: Project, points: Sequence[Sequence[float]], options: Mapping[str, object]) -> Project:
    """A whole stroke, from a script."""
    brush = _checked_brush(options)
    touches = [_touch(point) for point in points]
    if not touches:
        raise SettingError("points: give at least one")
    stroke = Stroke(project, world_of(project), brush, touches[0])
    for touch in touches[1:]:
        stroke.extend(touch)
    return stroke.applied_to(project)
