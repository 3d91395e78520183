"""A stroke's working state: the project as it was, and as it is so far."""

import numpy as np

from tonewright.projects.paintmap import Box, PaintMap, Samples
from tonewright.projects.settings.paint import LAND, WATER, detail_of
from tonewright.projects.settings.project import Project
from tonewright.world.arrays import Array, Floats
from tonewright.world.brushes.brush import Brush, StrokePoint, sweep
from tonewright.world.build import World
from tonewright.world.land.grid import CELL, Land
from tonewright.world.land.painted import LandPaint, painted_part

_LONGEST_MOVE = 1024  # samples


class Canvas:
    """A stroke is worked out from the paint that was there before it, so it is the same however slowly it is drawn."""

    def __init__(self, project: Project, world: World, brush: Brush) -> None:
        self.project, self.world, self.generated, self.brush = project, world, world.generated, brush
        self.maps: dict[str, PaintMap] = {}
        self.added_things: list[dict[str, object]] = []
        self.removed_things: set[int] = set()
        self._covers: dict[int, Floats] = {}
        self._land_paint = LandPaint(project.paint.map_of(LAND), project.paint.map_of(WATER))

    def cover(self, layer: str, start: StrokePoint, end: StrokePoint) -> tuple[Box, Floats]:
        """Where a move touches a layer, and the most that the stroke has pressed there so far."""
        detail = detail_of(layer)
        if self.generated.is_absent:  # only things are added or removed, anywhere, so nothing is kept
            column, row = (int(along * detail / CELL) for along in (end.x, end.z))
            return sweep(self.brush, start, end, Box(column, row, column, row).grown(_LONGEST_MOVE), detail)[:2]
        bounds = self.generated.detailed_box(detail)
        box, cover, _ = sweep(self.brush, start, end, bounds, detail)
        if detail not in self._covers:
            self._covers[detail] = np.zeros(bounds.shape, np.float32)
        so_far = self._covers[detail][box.within(bounds)]
        return box, np.maximum(so_far, cover, out=so_far)

    def land_before(self, box: Box) -> Land:
        return painted_part(self.generated, self._land_paint, box)

    def land_around(self, touch: StrokePoint) -> Land:
        """A few cells of the land as it was, holding the point or else the nearest edge."""
        bounds = self.generated.box
        column = int(np.clip(touch.x // CELL, bounds.left, bounds.right - 2))
        row = int(np.clip(touch.z // CELL, bounds.top, bounds.bottom - 2))
        return self.land_before(Box(column, row, column + 2, row + 2).grown(1) & bounds)

    def before(self, layer: str, box: Box) -> Samples:
        return self.project.paint.map_of(layer).read(box)

    def now(self, layer: str) -> PaintMap:
        return self.maps[layer] if layer in self.maps else self.project.paint.map_of(layer)

    def write(self, layer: str, box: Box, samples: Array) -> None:
        self.maps[layer] = self.now(layer).written(box, samples)
