"""Matches a project to a reference: a picture, or one of the built-in targets."""

import os
from collections.abc import Callable
from dataclasses import replace
from itertools import count
from pathlib import Path

import numpy as np
from PIL import Image

from tonewright.exchange.picture import read_rgba
from tonewright.projects.edits import with_values
from tonewright.projects.errors import TonewrightError
from tonewright.projects.settings.printing import PrintLook
from tonewright.projects.settings.project import Project
from tonewright.render.camera import Shot
from tonewright.render.flat.printing import is_printed
from tonewright.render.measuring.reference import Reference, measure
from tonewright.render.measuring.theme_fit import theme_from
from tonewright.render.measuring.tone_fit import Progress, fitted_tones
from tonewright.render.tones import TARGETS, ink_shares, tone_histogram
from tonewright.world.arrays import Bytes, Floats
from tonewright.world.colour import to_hex
from tonewright.world.screen import Press, daylight_share, ink_colours

_STRIDE = 11  # a prime, so that sampling keeps clear of a screen's period
Draw = Callable[[Project, Shot], Image.Image]
Goal = Reference | str  # a name is a built-in target's


def read_goal(source: str | os.PathLike[str]) -> Goal:
    if isinstance(source, str) and not Path(source).is_file() and not Path(source).suffix:
        if source.lower() not in TARGETS:
            raise TonewrightError(f"{source}: no such picture or target; the targets are {', '.join(TARGETS)}")
        return source.lower()
    return measure(read_rgba(Path(source)))


def goal_colours(goal: Goal) -> Bytes:
    return (
        ink_colours(PrintLook()).repeat(np.rint(TARGETS[goal] * 10_000).astype(int), 0)
        if isinstance(goal, str)
        else goal.colours[::4]
    )


def level_shares(project: Project, colours: Bytes) -> Floats:
    """On a print's own inks; for other looks, in six bands of brightness."""
    return (
        ink_shares(colours, ink_colours(project.look.print))
        if project.look.kind == "print"
        else tone_histogram(colours, 6)
    )


def frame_shares(project: Project, picture: Bytes) -> Floats:
    """It leaves out a print's cut corners."""
    height, width, _ = picture.shape
    y, x = np.divmod(np.arange(0, height * width, _STRIDE if height * width > 100_000 else 1), width)
    if project.look.kind == "print":
        shown = is_printed(Press.of(project.look.print, (width, height)), x, y)
        y, x = y[shown], x[shown]
    return level_shares(project, picture[y, x])


def goal_shares(project: Project, goal: Goal) -> Floats:
    if isinstance(goal, str) and (project.look.kind != "print" or len(project.look.print.ramp) == len(TARGETS[goal])):
        return TARGETS[goal]
    return level_shares(project, goal_colours(goal))


def _with_screen(project: Project, reference: Reference) -> Project:
    if not (reference.screen.period and reference.screen.shapes):
        return project
    _, _, width, height = reference.frame
    measured = {
        "cells": int(np.clip(round(min(width, height) / reference.screen.period), 16, 512)),
        "dot": next(iter(reference.screen.shapes)),
        "ramp": [to_hex(colour) for colour in reference.ramp],
        "tint": round(float(np.clip(reference.tint, 0, 0.25)), 3),
        "grain": round(min(reference.grain, 0.5), 3),
        "square": abs(width - height) <= 2 and (width, height) != reference.size,
        "wear": 0,
    }
    return with_values(
        project, {"look.kind": "print"} | {f"look.print.{name}": value for name, value in measured.items()}
    )


def prepared_match(project: Project, goal: Goal, shot: Shot, draw: Draw) -> Callable[[Progress], Project]:
    """Draws the one frame that a match needs, and returns the rest of the work, which needs no renderer."""
    project = project if isinstance(goal, str) else _with_screen(project, goal)
    frame = np.asarray(draw(project, replace(shot, view="unprinted" if project.look.kind == "print" else "final")))

    def fit_print(progress: Progress) -> Project:
        day = 1 if project.source.picture else daylight_share(project.light.hour)
        look = fitted_tones(project.look.print, day, frame[::-1], goal_shares(project, goal), progress)
        return with_values(project, {"look.print": dict(look)})

    def fit_theme(progress: Progress) -> Project:
        taken, colours = {name.lower() for name in project.themes}, goal_colours(goal)
        name = next(each for each in (f"Matched {number}" for number in count(1)) if each.lower() not in taken)
        progress(0.5)
        theme = theme_from(project.active_theme, frame, colours, takes_colour=bool(np.ptp(colours, axis=1).mean() > 12))
        return with_values(project, {("themes", name): theme, "theme.preset": name})

    return fit_print if project.look.kind == "print" else fit_theme
