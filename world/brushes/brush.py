"""What a brush is set to, and the mark that it leaves."""

from dataclasses import dataclass
from operator import attrgetter
from typing import Annotated, Literal, get_args

import numpy as np

from tonewright.projects.limits import MAX_LEVEL
from tonewright.projects.paintmap import Box
from tonewright.projects.schema import describe
from tonewright.projects.settings.base import ANY_CASE, Section, setting
from tonewright.projects.settings.land import MaterialName
from tonewright.projects.settings.life import SpriteName
from tonewright.projects.settings.project import PAINTABLE, Project
from tonewright.world.arrays import Floats, smoothstep
from tonewright.world.land.grid import CELL

ToolName = Literal[
    "raise",
    "lower",
    "flatten",
    "smooth",
    "river",
    "flood",
    "drain",
    "scatter",
    "erase",
    "setting",
    "material",
    "fill",
    "road",
    "rub_out",
]
TOOL_NAMES: tuple[str, ...] = get_args(ToolName)


class Brush(Section):
    tool: Annotated[ToolName, ANY_CASE] = setting("raise", "Tool", "What the stroke does.")
    size: float = setting(8.0, "Size", "Distance across the brush.", 2, 120, unit="m")
    strength: float = setting(1.0, "Strength", "How much one stroke does.", 0.01, 1)
    softness: float = setting(0.5, "Softness", "How much of the brush is a fading edge.", 0, 1)
    level: int | None = setting(None, "Level", "The terrace to flatten to; by default, where it starts.", 0, MAX_LEVEL)
    sprite: SpriteName | None = setting(None, "Sprite", "What to scatter, or to erase; by default, oaks or all.")
    model: str = setting("", "Model", "One of the project's, to scatter or erase in place of a sprite.")
    material: Annotated[MaterialName, ANY_CASE] = setting("dirt", "Material", "What to lay on the ground.")
    parameter: str = setting(PAINTABLE[0], "Setting", "The paintable setting.")
    value: float | None = setting(None, "Value", "What the setting becomes; by default, its far end.")
    inverted: bool = setting(False, "Invert", "Does the opposite.")


@dataclass(frozen=True)
class StrokePoint:
    x: float
    z: float
    pressure: float = 1


def sweep(brush: Brush, start: StrokePoint, end: StrokePoint, bounds: Box, detail: int) -> tuple[Box, Floats, Floats]:
    """The box that a straight move touches, its cover of each sample there, and how far along the move each lies.

    Cover comes from the distance to the whole segment, so a fast stroke has no gaps.
    """
    spacing, radius = CELL / detail, brush.size / 2
    ends = np.array([(start.x, start.z), (end.x, end.z)])
    low, high = np.floor((ends.min(0) - radius) / spacing), np.ceil((ends.max(0) + radius) / spacing) + 1
    box = Box(*map(int, (*low, *high))) & bounds
    x = np.arange(box.left, box.right) * spacing - start.x
    z = np.arange(box.top, box.bottom)[:, None] * spacing - start.z
    run_x, run_z = ends[1] - ends[0]
    along = np.clip((x * run_x + z * run_z + 1e-12) / (run_x**2 + run_z**2 + 1e-12), 0, 1)
    distance = np.hypot(x - along * run_x, z - along * run_z)
    core = max(radius * (1 - brush.softness), spacing * 0.72)  # never so small that it falls between samples
    cover = 1 - smoothstep(core, max(radius, core + 1e-6), distance)
    return box, cover * (start.pressure + along * (end.pressure - start.pressure)), along


def modulated(settings: object, parameter: str, amount: float) -> float:
    """A setting's value under paint: toward its greatest above 0, and its least below. See shaders/lib/paint.glsl."""
    spec = describe(tuple(parameter.split(".")))
    value = float(attrgetter(parameter)(settings))
    return value + abs(amount) * (((spec.high if amount > 0 else spec.low) or 0) - value)


def amount_for(project: Project, parameter: str, wanted: float) -> float:
    value = modulated(project, parameter, 0)
    span = abs(modulated(project, parameter, 1 if wanted > value else -1) - value)
    return float(np.clip((wanted - value) / span, -1, 1)) if span else 0.0


def wanted_value(project: Project, brush: Brush) -> float:
    """The value to paint toward. By default it is the setting's maximum, or its minimum if already at the maximum."""
    least, now, greatest = (modulated(project, brush.parameter, amount) for amount in (-1, 0, 1))
    if brush.value is not None:
        return brush.value
    return greatest if now < greatest else least
