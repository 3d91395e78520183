"""Finds room for imported things near the middle of the view."""

from collections.abc import Iterator

import numpy as np

from tonewright.projects.settings.project import Project
from tonewright.projects.settings.things import BODILESS, GLADE
from tonewright.projects.settings.view import MAX_REACH
from tonewright.render.camera import camera_axes
from tonewright.world.arrays import Floats
from tonewright.world.build import land_of
from tonewright.world.land.grid import Land
from tonewright.world.land.picking import surface_hit
from tonewright.world.scene.siting import nearest_site, radius_of

_GAP, _HIDDEN = 0.3, 0.6  # of the usual piece's side, and of its own height, since it hides what is behind it
_WIDER, _TRIES = 1.2, 48
_CORNERS = np.array([(0, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)]) / 2
_TO_CORNER = 1.2  # a thing's radius stops short of its corners


def _looked_at(project: Project, land: Land) -> Floats:
    target = np.array(project.camera.target)
    if project.camera.projection == "orthographic":
        hit = surface_hit(land, target, camera_axes(project.camera)[2])
        target = target if hit is None else hit
    return land.clamped(target[::2])


def middle_of_view(project: Project, radius: float) -> list[float]:
    """Or as near to it as there is room."""
    land = land_of(project)
    return nearest_site(project, land, _looked_at(project, land), radius, camera_axes(project.camera)[2][::2])


def _spaced(sizes: Floats) -> Floats:
    return np.asarray(sizes[:, ::2] + _GAP * np.median(sizes[:, ::2].max(1)) + _HIDDEN * sizes[:, 1:2])


def rows_width(sizes: Floats) -> float:
    """At which the rows come out about as deep as they are wide."""
    cells = _spaced(sizes)
    return float(max(_WIDER * np.sqrt(cells.prod(1).sum()), cells[:, 0].max()))


class _Floor:
    """Dry land, less what stands on it."""

    def __init__(self, project: Project) -> None:
        self.land = land = land_of(project)
        self.low, self.high = (land.clamped(np.full(2, side * MAX_REACH)) for side in (-1, 1))
        standing = [thing for thing in project.things if not thing.moves and thing.kind not in (GLADE, *BODILESS)]
        self._standing = np.reshape([(t.x, t.z, radius_of(project, t) * _TO_CORNER) for t in standing], (-1, 3))

    def first_free(self, left: float, right: float, top: float, cell: Floats) -> Floats | None:
        """The middle of the first place for a cell along a row."""
        if left + cell[0] > right + 1e-6 or top + cell[1] > self.high[1]:
            return None
        middles = np.linspace((left, top), (right - cell[0], top), _TRIES) + cell / 2
        near = self._standing[np.abs(self._standing[:, 1] - middles[0, 1]) < self._standing[:, 2] + cell[1] / 2]
        gaps = np.linalg.norm(np.maximum(np.abs(middles[:, None] - near[:, :2]) - cell / 2, 0), axis=2)
        x, z = (middles[:, None] + _CORNERS * cell).T
        free = np.flatnonzero((gaps >= near[:, 2]).all(1) & ~self.land.is_wet_at(x, z).any(0))
        return middles[free[0]] if len(free) else None


def _flowed(floor: _Floor, cells: Floats, corner: Floats, width: float) -> Iterator[tuple[int, Floats]]:
    """Like words on a page. A piece for which no row has room is passed over."""
    (left, top), cursor, bottom = corner, corner[0], corner[1]
    for index in np.argsort(-cells[:, 1], kind="stable").tolist():
        cell, row = cells[index], top
        middle = floor.first_free(cursor, left + width, row, cell)
        for row in np.arange(bottom, floor.high[1], max(cell[1], width / _TRIES)) if middle is None else ():
            if (middle := floor.first_free(left, left + width, row, cell)) is not None:
                top = row
                break
        if middle is not None:
            cursor, bottom = middle[0] + cell[0] / 2, max(bottom, top + cell[1])
            yield index, middle


def in_rows(project: Project, sizes: Floats) -> dict[int, Floats]:
    """The x and z of each piece's middle, by its index. Those that the land has no room for are missing."""
    floor, cells = _Floor(project), _spaced(sizes)
    middle = _looked_at(project, floor.land)
    side = rows_width(sizes)
    while True:  # water and what stands there already take up room, so a second try spreads further
        size = np.minimum((side, side / _WIDER), floor.high - floor.low)
        corner = np.clip(middle - size / 2, floor.low, floor.high - size)
        places = dict(_flowed(floor, cells, corner, float(size[0])))
        if len(places) == len(cells) or (size >= floor.high - floor.low).all():
            return places
        side *= 1.5
