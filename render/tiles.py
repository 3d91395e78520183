"""Lays out a comparison. The viewport and the contact sheet both use it."""

import math
from dataclasses import dataclass, replace

from tonewright.projects.comparison import Variant, variants
from tonewright.projects.edits import keys_of
from tonewright.projects.errors import TonewrightError
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.view import Camera
from tonewright.render.camera import Pair, Region, Shot, natural_scale
from tonewright.world.cache import Cache

GUTTER = 2
_ANY_CAMERA = {"camera": Camera()}
_BEST_ASPECT = 1.35
_MOST_TEXELS = 1.3  # of all tiles together, against one view of the same size


@dataclass(frozen=True)
class Tile:
    variant: Variant
    shot: Shot
    place: Region


def _grid(count: int, size: Pair) -> Pair:
    def room(columns: int) -> float:
        return min(size[0] / columns / _BEST_ASPECT, size[1] / math.ceil(count / columns))

    columns = max(range(1, count + 1), key=room)
    return columns, math.ceil(count / columns)


def overview_scale(project: Project, size: Pair) -> int:
    """The scale at which a tile shows about as much as the whole picture would."""
    columns, _ = _grid(len(variants(project)), size)
    return max(round(natural_scale(project.look, size[1]) / columns), 1)


def _variants(project: Project, cache: Cache) -> list[Variant]:
    """They are not made again when only the camera has moved."""
    if keys_of(project, project.compare.vary)[0] == "camera":
        return variants(project)
    camera = {"camera": project.camera}
    found = cache.run(variants, project.model_copy(update=_ANY_CAMERA))
    return [Variant(each.label, each.value, each.project.model_copy(update=camera)) for each in found]


def comparison_tiles(project: Project, shot: Shot, cache: Cache | None = None) -> list[Tile]:
    """Equal tiles in reading order, with one camera and clock. A short last row is centred."""
    compared = _variants(project, cache or Cache())
    columns, rows = _grid(len(compared), shot.size)
    width, height = ((side + GUTTER) // count - GUTTER for side, count in zip(shot.size, (columns, rows), strict=True))
    if min(width, height) < 1:
        raise TonewrightError(f"size: {shot.size[0]}x{shot.size[1]} is too small for {len(compared)} tiles")
    filled = len(compared) / (columns * rows)
    tiles = []
    for index, variant in enumerate(compared):
        row, column = divmod(index, columns)
        spare = max(columns * (row + 1) - len(compared), 0)
        place = (round((column + spare / 2) * (width + GUTTER)), shot.size[1] - row * (height + GUTTER) - height)
        fitting = math.ceil(natural_scale(variant.project.look, shot.size[1]) * math.sqrt(filled / _MOST_TEXELS))
        own = replace(shot, size=(width, height), scale=shot.scale or project.compare.scale or fitting)
        tiles.append(Tile(variant, own, Region(place, own.size)))
    return tiles
