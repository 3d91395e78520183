"""Matches a project to a reference: a picture, or one of the built-in targets."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from PIL import Image

from tonewright.exchange.picture import read_rgba
from tonewright.projects.edits import with_values
from tonewright.projects.errors import TonewrightError
from tonewright.projects.links import Link
from tonewright.projects.looks.printing import PrintLook
from tonewright.projects.settings.matching import Match
from tonewright.projects.settings.project import Project
from tonewright.render.camera import Shot
from tonewright.render.flat.printing import is_printed
from tonewright.render.measuring.borrowing import DAY_HOUR, NIGHT_HOUR, Choices, borrowed, free_theme_name
from tonewright.render.measuring.pairing import paired, readings_of, surfaces_of
from tonewright.render.measuring.picture_fit import fitted_source, palette_from
from tonewright.render.measuring.ramp_finding import found_ramps
from tonewright.render.measuring.reference import Reference, measure
from tonewright.render.measuring.region import WHOLE, Box, Region
from tonewright.render.measuring.rematching import unmatched, with_reference
from tonewright.render.measuring.screenshot import Screenshot
from tonewright.render.measuring.theme_fit import levelled, theme_from
from tonewright.render.measuring.tone_fit import Progress, fitted_tones
from tonewright.render.tones import TARGETS, ink_shares, tone_distance
from tonewright.world.arrays import Bytes, Floats
from tonewright.world.cache import Cache
from tonewright.world.colour.daylight import hour_grade
from tonewright.world.colour.halftone import PrintLayout, daylight_share, ink_colours
from tonewright.world.colour.spaces import packed_colours, to_hex
from tonewright.world.overlays.sheet import picture_box

_STRIDE = 11  # a prime, so that sampling keeps clear of a screen's period
_NIGHT_BELOW = 0.25  # a mean level, from ink to paper
Draw = Callable[[Project, Shot], Image.Image]
Goal = Reference | str  # a name is a built-in target's


def read_goal(source: str | os.PathLike[str], region: Region = WHOLE) -> Goal:
    if isinstance(source, str) and not Path(source).is_file() and not Path(source).suffix:
        if source.lower() not in TARGETS:
            raise TonewrightError(f"{source}: no such picture or target; the targets are {', '.join(TARGETS)}")
        if region != WHOLE:
            raise TonewrightError(f"{source}: is a built-in target, and only a picture can be cropped or masked")
        return source.lower()
    return measure(read_rgba(Path(source)), region)


def goal_colours(goal: Goal) -> Bytes:
    return (
        ink_colours(PrintLook()).repeat(np.rint(TARGETS[goal] * 10_000).astype(int), 0)
        if isinstance(goal, str)
        else goal.colours[::4]
    )


def levels_for(project: Project, goal: Goal) -> Bytes:
    """What tones are counted on: a print's own inks, or else the levels that the goal was measured on."""
    if project.look.traits.has_halftone:
        return ink_colours(project.look.print)
    return ink_colours(PrintLook()) if isinstance(goal, str) else goal.levels


def frame_colours(project: Project, picture: Bytes) -> Bytes:
    """A sample that leaves out any letterbox, and a print's cut corners."""
    left, top, width, height = picture_box(project, (picture.shape[1], len(picture)))
    y, x = np.divmod(np.arange(0, height * width, _STRIDE if height * width > 100_000 else 1), width)
    if project.look.traits.has_halftone:
        shown = is_printed(PrintLayout.of(project.look.print, (width, height)), x, y)
        y, x = y[shown], x[shown]
    return np.asarray(picture[top + y, left + x])


def goal_shares(project: Project, goal: Goal) -> Floats:
    if not project.look.traits.has_halftone:
        return TARGETS[goal] if isinstance(goal, str) else goal.tones
    if isinstance(goal, str) and len(project.look.print.ramp) == len(TARGETS[goal]):
        return TARGETS[goal]
    return ink_shares(goal_colours(goal), levels_for(project, goal))


def distance_from(project: Project, goal: Goal, colours: Bytes) -> float:
    return tone_distance(ink_shares(colours, levels_for(project, goal)), goal_shares(project, goal))


def changes_made(before: Project, after: Project) -> str:
    """What a match did, in words."""
    hour, palette, rows = after.light.hour, after.look.pixel.palette, after.look.pixel.rows
    swatches = sum(ramp != before.ramps.get(name) for name, ramp in after.ramps.items())
    changes = {
        "the print look": after.look.kind != before.look.kind,
        "the print's tones": after.look.kind == before.look.kind and after.look.print != before.look.print,
        f"the hour to {hour:g}": hour != before.light.hour,
        f"the theme to {after.theme.preset}": after.theme != before.theme,
        f"a palette of {len(palette)} colours": palette != before.look.pixel.palette,
        f"ramps for {swatches} swatches": swatches > 0,
        "outlines": after.look.edges != before.look.edges,
        f"the resolution to {rows} rows": rows != before.look.pixel.rows,
        "the picture's tones": after.source != before.source,
    }
    made = [words for words, is_made in changes.items() if is_made]
    return "Set " + " and ".join(filter(None, (", ".join(made[:-1]), made[-1]))) if made else "Found nothing to change"


def findings(shot: Screenshot) -> str:
    """What was read from a screenshot, in words."""
    pixels = f"Pixels of {shot.pixel_size:.3g} px, {shot.rows} rows" if shot.is_pixel_art else "Not pixel art"
    ramps = len(found_ramps(shot))
    return (
        f"{pixels}. {len(shot.palette)} colour{'s' * (len(shot.palette) != 1)} in {ramps} ramp{'s' * (ramps != 1)}. "
        f"Outlines {shot.outline:.0%}, dither {shot.dither:.0%}."
    )


def own_share(shot: Screenshot, colours: Bytes) -> float:
    """How many of a frame's colours are the screenshot's."""
    return float(np.isin(packed_colours(colours), packed_colours(shot.palette)).mean())


def _with_hour(project: Project, goal: Goal) -> Project:
    """Tones alone cannot turn day into night. An hour that already suits is kept."""
    shares = TARGETS[goal] if isinstance(goal, str) else goal.tones
    day = daylight_share(project.light.hour)
    is_night = shares @ np.linspace(0, 1, len(shares)) < _NIGHT_BELOW
    if project.source.picture or (day < 0.1 if is_night else day > 0.5):
        return project
    return with_values(project, {"light.hour": NIGHT_HOUR if is_night else DAY_HOUR})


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


def lender(project: Project, goal: Goal | None) -> Screenshot | None:
    """The screenshot whose ramps a match would take. Any other match only fits tones and hues."""
    takes_ramps = project.look.traits.has_palette and not project.source.picture
    return goal.screenshot if takes_ramps and isinstance(goal, Reference) and not goal.is_print else None


def colour_at(goal: Goal, x: int, y: int) -> str:
    if isinstance(goal, str):
        raise TonewrightError(f"{goal}: is a built-in target, and has no pixels to pick")
    if not (0 <= x < goal.size[0] and 0 <= y < goal.size[1]):
        raise TonewrightError(f"pair: {x},{y} lies outside the reference, which is {goal.size[0]}x{goal.size[1]}")
    return to_hex(goal.picture[y, x, :3])


@dataclass(frozen=True)
class Request:
    """As users give it: readings count from 1, and a pair has a colour or a pixel.

    With no `reference`, it goes on from the project's own match, which supplies whatever is left out.
    """

    reference: str | os.PathLike[str] | None
    crop: Box | None
    masks: Sequence[Box]
    reading: int | None
    strength: float | None
    pairs: Mapping[str, str | tuple[int, int]]
    pixel_size: bool | None

    def resolved(self, project: Project) -> tuple[Project, Goal, Choices]:
        """The project has been given the reference."""
        match, source = project.match, self.reference
        if source is None:
            if not match.picture:
                raise TonewrightError("the project has no reference yet; name a picture to match")
            source = match.picture.path
        else:
            match = Match()
        goal = read_goal(source, Region(self.crop or match.crop, tuple(self.masks) or match.masks))
        if isinstance(goal, Reference):
            project = with_reference(project, Link.named(source), goal.region)
        last = Choices.of(match if lender(project, goal) else Match())
        picks = {name: each if isinstance(each, str) else colour_at(goal, *each) for name, each in self.pairs.items()}
        choices = Choices(
            last.reading if self.reading is None else self.reading - 1,
            last.strength if self.strength is None else self.strength,
            {**(last.among(surfaces_of(project, Cache())).picks if last.picks else {}), **picks},
            last.takes_pixel_size if self.pixel_size is None else self.pixel_size,
        )
        return project, goal, choices


def pairing_report(project: Project, shot: Screenshot, choices: Choices, frame: Bytes) -> str:
    pairing = paired(shot, surfaces_of(unmatched(project), Cache()), choices.reading, choices.picks)
    width = max(map(len, pairing))
    return "\n".join(
        [
            f"{findings(shot)} {own_share(shot, frame):.0%} of the frame is in its colours.",
            "Readings: " + ", ".join(f"{n} {each.name.lower()}" for n, each in enumerate(readings_of(shot), 1)),
            *(f"  {key:{width}}  {' '.join(map(to_hex, shot.palette[list(steps)]))}" for key, steps in pairing.items()),
        ]
    )


def prepared_match(
    project: Project, goal: Goal, shot: Shot, draw: Draw, choices: Choices | None = None
) -> Callable[[Progress], Project]:
    """Draws the one frame that a match may need, and returns the rest of the work, which needs no renderer."""
    if screenshot := lender(project, goal):
        before = unmatched(project)
        return lambda _: borrowed(before, screenshot, surfaces_of(before, Cache()), choices or Choices())
    if choices and choices != Choices():
        raise TonewrightError(
            "a reading, a strength and pairs apply only to a screenshot, and a scene in the pixel look"
        )
    return _prepared_fit(project, goal, shot, draw)


def _prepared_fit(project: Project, goal: Goal, shot: Shot, draw: Draw) -> Callable[[Progress], Project]:
    project = _with_hour(project if isinstance(goal, str) else _with_screen(project, goal), goal)
    shot = replace(shot, size=picture_box(project, shot.size)[2:])
    colours = goal_colours(goal)
    is_print = project.look.traits.has_halftone
    takes_colour = bool(np.ptp(colours, axis=1).mean() > 12)
    as_it_came = {"look.kind": "plain", "source.brightness": 0, "source.contrast": 0, "overlays": ()}
    drawn = with_values(project, as_it_came) if project.source.picture and not is_print else project
    frame = np.asarray(draw(drawn, replace(shot, view="unprinted" if is_print else "final")))

    def fit_print(progress: Progress) -> Project:
        day = 1 if project.source.picture else daylight_share(project.light.hour)
        look = fitted_tones(project.look.print, day, frame[::-1], goal_shares(project, goal), progress)
        return with_values(project, {"look.print": dict(look)})

    def fit_theme(progress: Progress) -> Project:
        name = free_theme_name(project)
        theme = theme_from(
            project.active_theme, hour_grade(project.light.hour, project.light.colours), frame, colours, takes_colour
        )
        theme = levelled(project, theme, frame, levels_for(project, goal), goal_shares(project, goal), progress)
        return with_values(project, {("themes", name): theme, "theme.preset": name})

    def fit_picture(progress: Progress) -> Project:
        inked = project
        if takes_colour and project.look.traits.has_palette:
            inked = with_values(project, {"look.pixel.palette": palette_from(colours, project.look.pixel.colours)})
        fit = fitted_source(inked, frame, levels_for(project, goal), goal_shares(project, goal), progress)
        return with_values(inked, {"source.brightness": fit[0], "source.contrast": fit[1]})

    return fit_print if is_print else fit_picture if project.source.picture else fit_theme
