"""A day as an engine holds it. Colours are fitted in numpy, so they are stored for some hours, and drift between."""

from collections.abc import Callable, Hashable, Mapping
from itertools import pairwise
from typing import Any

import numpy as np

from tonewright.projects.edits import with_value
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.things import Thing
from tonewright.world.arrays import Floats
from tonewright.world.cache import Cache
from tonewright.world.colour.colouring import ThemeTones, graded_table
from tonewright.world.colour.daylight import darkness, hour_grade
from tonewright.world.colour.halftone import daylight_share
from tonewright.world.colour.lamplight import lit_table, tint_of
from tonewright.world.scene.settings import settings_of

# Closer together at dawn and dusk. Those as far from noon are neighbours, since they often share their colours.
_FROM_NOON = (0, 1, 2, 3, 4, 4.5, 5, 5.5, 6, 6.5, 7, 7.5, 8, 9, 10, 11, 12)
HOURS = tuple(dict.fromkeys(12.0 + side * away for away in _FROM_NOON for side in (-1, 1)))
_STIFFNESS = 1e-3  # or a theme of few hues would leave the fit free to do anything to other colours


def _lighting(project: Project, hour: float) -> Hashable:
    """Hours that are alike in this differ only in where the sun is."""
    shining = tuple(thing.shines_at(hour) for thing in project.things if thing.light)
    return hour_grade(hour, project.light.colours), darkness(hour, project.light.sun), daylight_share(hour), shining


def _fitted(before: Floats, after: Floats) -> Floats:
    """What red, green and blue each gain, from a colour and a 1."""
    given, gains = np.c_[before, np.ones(len(before))], after - before
    return np.linalg.solve(given.T @ given + _STIFFNESS * len(given) * np.diag([1, 1, 1, 0]), given.T @ gains).T


def _drifts(project: Project, hours: list[float]) -> list[tuple[Floats, Floats]]:
    """For each hour, `hour_drift` of looks/drift.frag all the way to the one before, and to the one after."""
    traits, none = project.look.traits, np.zeros((6, 4))
    if traits.is_grey or (traits.has_palette and project.look.pixel.palette):  # a chosen palette is never left
        return [(none, none)] * len(hours)
    theme = settings_of(project, Cache()).active_theme
    tones = ThemeTones.of(theme, project.seed).daylit
    tint = tint_of(next((thing for thing in project.things if thing.light), Thing()).light_colour)
    daylit = graded_table(tones, hour_grade(12), 0, theme) / 255

    def colours(hour: float) -> list[Floats]:
        unlit = graded_table(tones, hour_grade(hour, project.light.colours), 0, theme) / 255
        lit = lit_table(unlit, daylit, tint, darkness(hour, project.light.sun))
        return [unlit.reshape(-1, 3), lit.reshape(-1, 3)]

    neighbours = list(pairwise(map(colours, hours)))
    back = [np.vstack([*map(_fitted, later, earlier)]) for earlier, later in neighbours]
    ahead = [np.vstack([*map(_fitted, earlier, later)]) for earlier, later in neighbours]
    return list(zip([none, *back], [*ahead, none], strict=True))


def day_of(project: Project, values_at: Callable[[Project], Mapping[str, Any]]) -> dict[str, Any]:
    """The `values` at the project's own hour, lists of `changes` to them, and the `hours` that use each list."""
    base, own = values_at(project), float(project.light.hour)
    numbers, changes, hours = {_lighting(project, own): 0}, [dict[str, Any]()], {own: 0}
    for hour in HOURS:
        hours[hour] = numbers.setdefault(_lighting(project, hour), len(changes))
        if hours[hour] == len(changes):
            values = values_at(with_value(project, "light.hour", hour))
            changes.append({name: value for name, value in values.items() if value != base.get(name)})
    stops = [
        {"hour": hour, "changes": hours[hour], "drifts": [each.round(4).ravel().tolist() for each in drifts]}
        for hour, drifts in zip(sorted(hours), _drifts(project, sorted(hours)), strict=True)
    ]
    return {"values": base, "changes": changes, "hours": stops}
