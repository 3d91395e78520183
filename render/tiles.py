"""Lays out a comparison. The viewport and the contact sheet both use it."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise

from tonewright.projects.comparison import PRESET, VARIANT, Case, cases
from tonewright.projects.errors import TonewrightError
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.view import Camera
from tonewright.projects.variants import Warn, warn_caller
from tonewright.render.camera import Pair, Region, Shot, game_shot, natural_scale
from tonewright.world.cache import Cache

GUTTER = 2
_ANY_CAMERA = Camera()
_MOST_TEXELS = 1.3  # of all cropped tiles together, against one view of the same size


@dataclass(frozen=True)
class Tile:
    case: Case
    shot: Shot
    place: Region  # which its picture is resized to fill


def _cases(project: Project, cache: Cache, warn: Warn) -> list[list[Case]]:
    """They are not made again when only the camera has moved, unless one of them has a say in the camera."""
    if not any(axis.startswith("camera") for axis in (project.compare.vary, project.compare.rows)):
        found = cache.run(cases, project.model_copy(update={"camera": _ANY_CAMERA}), warn)
        is_whole = {VARIANT, PRESET} & {project.compare.vary, project.compare.rows}
        if not is_whole or all(each.project.camera is _ANY_CAMERA for row in found for each in row):
            camera = {"camera": project.camera}
            return [[replace(each, project=each.project.model_copy(update=camera)) for each in row] for row in found]
    return cases(project, warn)


def _wrapped(row: list[Case], size: Pair, view: Pair) -> list[list[Case]]:
    """In the rows that show the view largest. They differ in length by at most one."""

    def zoom(rows: int) -> float:
        return min(size[0] / math.ceil(len(row) / rows) / view[0], size[1] / rows / view[1])

    count = max(range(1, len(row) + 1), key=lambda rows: round(zoom(rows), 6))
    ends = [math.ceil(len(row) * index / count) for index in range(count + 1)]
    return [row[start:end] for start, end in pairwise(ends)]


def _spans(length: int, count: int) -> list[tuple[int, int]]:
    edges = [round((length + GUTTER) * index / count) for index in range(count + 1)]
    return [(start, end - GUTTER - start) for start, end in pairwise(edges)]


def _whole_view(project: Project, shot: Shot, cell: Region, room: Pair) -> tuple[Shot, Region]:
    """The view is fitted to `room`. A larger cell shows more of the world round it, if the frame is not fixed."""
    full = game_shot(project, replace(shot, scale=None))
    scale = full.scale or natural_scale(project.look, full.size[1])
    drawn = scale if project.look.traits.has_halftone else 1  # a print's dots are finer than its texels
    view = tuple(math.ceil(side / scale) * drawn for side in full.size)
    zoom = min(side / own for side, own in zip(room, view, strict=True))
    frame = (view[0], view[1])
    if project.output.game or project.look.traits.has_halftone or project.overlays:  # which are laid out by the frame
        width, height = (max(round(side * zoom), 1) for side in view)
        corner = (cell.offset[0] + (cell.size[0] - width) // 2, cell.offset[1] + (cell.size[1] - height) // 2)
        return replace(shot, size=frame, scale=drawn, frame=full.frame and frame), Region(corner, (width, height))
    size = (round(cell.size[0] / zoom), round(cell.size[1] / zoom))
    return replace(shot, size=size, scale=1, frame=frame), cell


def comparison_tiles(project: Project, shot: Shot, cache: Cache | None = None, warn: Warn = warn_caller) -> list[Tile]:
    """Tiles in reading order, which fill the shot and share its camera and clock."""
    rows, view = _cases(project, cache or Cache(), warn), game_shot(project, replace(shot, scale=None)).size
    if not project.compare.rows:
        rows = _wrapped(rows[0], shot.size, view)
    heights, count = _spans(shot.size[1], len(rows)), sum(map(len, rows))
    room = (min(width for _, width in _spans(shot.size[0], max(map(len, rows)))), min(height for _, height in heights))
    if min(room) < 1:
        raise TonewrightError(f"size: {shot.size[0]}x{shot.size[1]} is too small for {count} tiles")
    tiles = []
    for row, (top, height) in zip(rows, heights, strict=True):
        for case, (left, width) in zip(row, _spans(shot.size[0], len(row)), strict=True):
            cell = Region((left, shot.size[1] - top - height), (width, height))
            if project.compare.true_pixels or shot.scale or project.compare.scale:
                fitting = math.ceil(natural_scale(case.project.look, shot.size[1]) / math.sqrt(_MOST_TEXELS))
                tiles.append(
                    Tile(
                        case, replace(shot, size=cell.size, scale=shot.scale or project.compare.scale or fitting), cell
                    )
                )
            else:
                tiles.append(Tile(case, *_whole_view(case.project, shot, cell, room)))
    return tiles
