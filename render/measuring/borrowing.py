"""Writes a screenshot's look into a project, as ordinary settings."""

import colorsys
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import chain, count
from typing import Any

import numpy as np
from pydantic_core import to_jsonable_python

from tonewright.projects.edits import value_at, with_values
from tonewright.projects.errors import TonewrightError
from tonewright.projects.limits import MAX_NAME, MAX_OWN_RAMPS
from tonewright.projects.settings.light import DayColours
from tonewright.projects.settings.matching import Match
from tonewright.projects.settings.models import Swatch
from tonewright.projects.settings.project import Project
from tonewright.render.measuring.pairing import INKED_FROM, Surface, paired
from tonewright.render.measuring.ramp_finding import MAIN_STEP
from tonewright.render.measuring.screenshot import Screenshot
from tonewright.world.arrays import Bytes
from tonewright.world.colour.daylight import hour_grade
from tonewright.world.colour.spaces import from_oklab, to_bytes, to_hex, to_oklab
from tonewright.world.scene.packs import PLAIN_PACK

DAY_HOUR, NIGHT_HOUR = 15, 23
_WHITE = ((0.0, "#ffffff"),)
_UNTINTED = DayColours(sun=_WHITE, moon=_WHITE, ambient=_WHITE, shadow=_WHITE)
# What breaks up broad surfaces, and how much of each a game of flat colour does without.
_MOTTLING = {
    "water.reflection": 1,
    "water.depth": 0.7,
    "water.glints": 0.7,
    "ground.patches": 0.8,
    "ground.strata": 0.6,
    "light.clouds.cover": 1,
}


@dataclass(frozen=True)
class Choices:
    reading: int = 0
    strength: float = 1.0
    picks: Mapping[str, str] = field(default_factory=dict)  # a colour for some ramps and swatches
    takes_pixel_size: bool = True

    def __post_init__(self) -> None:
        if not 0 <= self.strength <= 1:
            raise TonewrightError(f"strength: {self.strength} should be from 0 to 1")

    @classmethod
    def of(cls, match: Match) -> "Choices":
        return cls(match.reading - 1, match.strength, dict(match.pairs), match.pixel_size)

    def stored(self, surfaces: list[Surface]) -> dict[str, object]:
        keys = {each.key.lower(): each.key for each in surfaces}
        return {
            "match.reading": self.reading + 1,
            "match.strength": self.strength,
            "match.pairs": list({keys[key.lower()]: colour for key, colour in self.picks.items()}.items()),
            "match.pixel_size": self.takes_pixel_size,
        }

    def among(self, surfaces: list[Surface]) -> "Choices":
        """Without the picks for swatches that have since gone."""
        return replace(self, picks={each.key: self.picks[each.key] for each in surfaces if each.key in self.picks})


def free_theme_name(project: Project) -> str:
    taken = {name.lower() for name in project.themes}
    return next(each for each in (f"Matched {number}" for number in count(1)) if each.lower() not in taken)


def _ramp(steps: Bytes) -> dict[str, Any]:
    """Every step is locked. The sliders are set near them, for when one is unlocked."""
    hues, lightness, saturation = np.transpose([colorsys.rgb_to_hls(*step) for step in steps / 255]).round(3).tolist()
    return {
        "hue": round(360 * hues[2], 1),
        "saturation": min(saturation[2], 1),
        "dark": lightness[0],
        "light": lightness[-1],
        "steps": len(steps),
        "locked": {index: to_hex(step) for index, step in enumerate(steps)},
    }


def _finish(project: Project, shot: Screenshot) -> dict[str, float]:
    """Lines and dither as measured. Rays are a wash of colour, which no palette has the entries for."""
    flat = float(np.interp(shot.flatness + 0.3 * max(shot.outline - 0.6, 0), (0.3, 0.5), (0, 1))) * (1 - shot.dither)
    return {
        "look.edges.outline": max(shot.outline, 0.3),  # with none, trees run together
        "look.edges.ink": float(shot.outline >= INKED_FROM),
        "look.edges.inner": 0.1 + 0.5 * shot.outline,
        "look.pixel.dither": shot.dither if shot.is_pixel_art else 0.3 * (1 - flat),
        "light.rays.strength": 0,
        "light.ambient": max(project.light.ambient, round(flat)),
        **{path: value_at(project, path) * (1 - share * flat) for path, share in _MOTTLING.items()},
    }


def _hour(project: Project, shot: Screenshot) -> dict[str, Any]:
    """The screenshot's colours already hold its time of day, so the hour must not tint them again."""
    light = project.light
    if shot.is_night:
        return {"light.hour": light.hour if abs(light.hour - 12) > 8 else NIGHT_HOUR, "light.colours": _UNTINTED}
    hour = light.hour if abs(light.hour - 12) <= 3 else DAY_HOUR
    is_plain = light.colours != _UNTINTED and hour_grade(hour, light.colours) == hour_grade(12)
    return {"light.hour": hour, "light.colours": light.colours if is_plain else DayColours()}


def _swatch_changes(project: Project, surfaces: list[Surface], steps: dict[str, Bytes]) -> dict[Any, object]:
    """Each swatch has a new ramp named after it. Past the limit, it has only a colour."""
    changes, taken = dict[Any, object](), set(map(str.lower, project.ramp_names))
    room, packs = MAX_OWN_RAMPS - len(project.ramps), dict[str, dict[str, Swatch]]()
    for each in surfaces:
        if each.pack is None:
            continue
        stored = project.packs.get(each.pack, PLAIN_PACK).swatches
        swatches = packs.setdefault(each.pack, {key: own for key, own in stored.items() if own.source or own.glows})
        style: dict[str, object] = {"colour": to_hex(steps[each.key][MAIN_STEP]), "ramp": None}
        if len(changes) < room:
            names = chain([each.name], (f"{each.name[: MAX_NAME - 4]} {number}" for number in count(2)))
            style = {"ramp": (name := next(own for own in names if own.lower() not in taken))}
            taken.add(name.lower())
            changes["ramps", name] = _ramp(steps[each.key])
        swatches[each.name] = stored.get(each.name, Swatch()).model_copy(update={"source": each.source, **style})
    return changes | {("packs", pack, "swatches"): swatches for pack, swatches in packs.items()}


def _record(project: Project, changes: dict[Any, object]) -> list[tuple[str, object]]:
    """The present value of each setting that is about to change, or None for a theme or a ramp that is new."""

    def stored(path: Any) -> object:
        return to_jsonable_python(value_at(project, path, {} if path[0] == "packs" else None))

    return [(path if isinstance(path, str) else ".".join(path), stored(path)) for path in changes]


def borrowed(project: Project, shot: Screenshot, surfaces: list[Surface], choices: Choices) -> Project:
    """At full strength, the palette is the screenshot's. Below that, ramps lie between the project's and its."""
    pairing, strength = paired(shot, surfaces, choices.reading, choices.picks), choices.strength
    if not strength:
        return with_values(project, choices.stored(surfaces))
    steps = {each.key: shot.palette[list(pairing[each.key])] for each in surfaces}
    if strength < 1:
        for each in surfaces:
            own, wanted = to_oklab(each.steps / 255), to_oklab(steps[each.key] / 255)
            steps[each.key] = to_bytes(from_oklab(own + (wanted - own) * strength))

    name, theme = free_theme_name(project), project.active_theme
    ramps = {each.name: _ramp(steps[each.key]) for each in surfaces if each.pack is None}
    changes: dict[Any, object] = {
        ("themes", name): {**dict(theme), "ramps": ramps, "seed_shift": 0, "snow": theme.snow * (1 - strength)},
        "theme.preset": name,
        "look.pixel.palette": [to_hex(colour) for colour in shot.palette] if strength == 1 else (),
        "look.pixel.follows_ramps": True,
        "look.pixel.tints_palette": not shot.is_night,
    }
    for path, value in _finish(project, shot).items():
        changes[path] = round(value_at(project, path) * (1 - strength) + value * strength, 2)
    if choices.takes_pixel_size and shot.lends_rows and not project.output.game:
        changes["look.pixel.rows"] = round(project.look.pixel.rows * (1 - strength) + shot.rows * strength)
    if (
        not project.sky.shown
        and strength == 1
        and (shot.backdrop is not None or "sky" in map(str.lower, choices.picks))
    ):
        changes["sky.backdrop"] = to_hex(steps["sky"][MAIN_STEP])
    changes |= _hour(project, shot) | _swatch_changes(project, surfaces, steps)
    record = {"match.theme": name, "match.before": _record(project, changes)}
    return with_values(project, changes | record | choices.stored(surfaces))
