"""What is in sight. Each of these is a stage, and a `Frustum` that moves in steps lets a small pan reuse it."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from tonewright.projects.limits import MAX_SPRITE_SIDE
from tonewright.projects.settings.view import SPRITE_TEXELS_PER_METRE
from tonewright.render.camera import Frustum, Vector
from tonewright.world.arrays import Array, Floats, Ints, grown
from tonewright.world.build import World
from tonewright.world.land.chunks import Chunk
from tonewright.world.land.grid import CELL, Land
from tonewright.world.life.blades import BLADES_ACROSS, BladeField
from tonewright.world.scene.models import ModelCopies
from tonewright.world.sprites.atlas import Atlas
from tonewright.world.sprites.scatter import INSTANCE
from tonewright.world.sprites.species import SpeciesTable

SPRITE_REACH = MAX_SPRITE_SIDE / SPRITE_TEXELS_PER_METRE + 4
BLADE_SEGMENTS = (4, 2, 1)
_TALLER_THAN = (26, 13)  # texels, for each but the last; below them a straight card misses the curve by under one
_MIDDLES_AND_HALVES = np.kron([[0.5, 0.5], [-0.5, 0.5]], np.eye(3))
Mirroring = tuple[float, ...]  # a scale and an offset, in x and z


def box_columns(boxes: Floats) -> Floats:
    """From least and greatest corners, to the rows of middles and half sizes that `Frustum.sees` takes."""
    return np.asarray(_MIDDLES_AND_HALVES @ boxes.reshape(-1, 6).T, np.float32)


def mirrorings(land: Land, has_horizon: bool, stretch: float) -> list[Mirroring]:
    """The land itself, and for a horizon its reflections in its own edges, which meet it with no step."""
    axes = [
        [(1.0, 0.0), (-stretch, (1 + stretch) * low), (-stretch, (1 + stretch) * high)][: 3 if has_horizon else 1]
        for low, high in zip(land.low, land.high, strict=True)
    ]
    return [(flip_x, flip_z, float(x), float(z)) for (flip_x, x), (flip_z, z) in product(*axes)]


@dataclass(frozen=True, eq=False)
class LandPieces:
    """Every chunk in every mirroring. Within each, the nearest are first, so that the depth test spares most work."""

    pieces: list[tuple[Mirroring, Chunk]]
    boxes: Floats

    @classmethod
    def of(cls, world: World, has_horizon: bool, stretch: float, forward: Vector) -> "LandPieces":
        pieces, boxes = [], []
        for mirroring in mirrorings(world.land, has_horizon, stretch):
            own = world.chunk_bounds.copy()
            own[..., ::2] = np.sort(own[..., ::2] * mirroring[:2] + mirroring[2:], axis=1)
            order = np.argsort(own[:, 0, ::2] @ forward[::2], kind="stable")
            pieces += [(mirroring, world.chunks[index]) for index in order]
            boxes.append(own[order])
        return cls(pieces, box_columns(np.concatenate(boxes)))

    def seen(self, frustum: Frustum) -> tuple[tuple[Mirroring, Chunk], ...]:
        return tuple(self.pieces[index] for index in frustum.sees(self.boxes, 0.01).tolist())


def chunks_near(world: World, boxes: Floats, frustum: Frustum) -> tuple[Chunk, ...]:
    """Those whose sprites could reach into view."""
    return tuple(world.chunks[index] for index in frustum.sees(boxes, SPRITE_REACH).tolist())


def filled_spots(chunks: tuple[Chunk, ...], species: SpeciesTable) -> Array:
    spots = np.concatenate([np.empty(0, INSTANCE), *(chunk.spots for chunk in chunks)])
    return spots[species.may_fill(spots)]


@dataclass(frozen=True, eq=False)
class SortedSpots:
    """The spots that may be filled, nearest first."""

    spots: Array
    columns: Floats  # x, y, z and 1, as rows
    reach: Floats  # of the largest sprite, past each side of the view

    @classmethod
    def of(cls, chunks: tuple[Chunk, ...], species: SpeciesTable, atlas: Atlas, forward: Vector) -> "SortedSpots":
        spots = filled_spots(chunks, species)
        spots = spots[np.argsort(spots["position"] @ np.array(forward), kind="stable")]
        width, height = atlas.table[:, 0, 2:].max(0) / SPRITE_TEXELS_PER_METRE
        columns = np.vstack([spots["position"].T, np.ones(len(spots), np.float32)])
        return cls(spots, columns, np.array([[width / 2], [height], [width / 2], [0]], np.float32) + 1)

    def seen(self, frustum: Frustum) -> Ints:
        """Software GL pays dearly for each vertex, so they are culled one by one."""
        return np.flatnonzero((frustum.planes @ self.columns + self.reach).min(0) >= 0)


@dataclass(frozen=True, eq=False)
class SortedCopies:
    """The copies of each model together, nearest first."""

    order: Ints
    boxes: Floats

    @classmethod
    def of(cls, models: ModelCopies, forward: Vector) -> "SortedCopies":
        order = np.lexsort((models.boxes.reshape(-1, 6) @ np.tile(forward, 2), models.owners.astype(np.uint16)))
        return cls(order, box_columns(models.boxes.take(order, 0)))

    def seen(self, frustum: Frustum, reach: float) -> Ints:
        return self.order[frustum.sees(self.boxes, reach)]


@dataclass(frozen=True, eq=False)
class BladeOrder:
    """The batches of blades in view, nearest first."""

    batches: Floats  # in rows, for a texture
    ends: list[int]  # how many blades there are up to the end of each level of detail


@dataclass(frozen=True, eq=False)
class SortedBatches:
    """The batches of blades that touch the land, nearest first. A pan keeps the order."""

    field: BladeField
    numbers: Floats
    depths: Floats
    boxes: Floats

    @classmethod
    def of(cls, field: BladeField, on_land: Ints, boxes: Floats, forward: Vector) -> "SortedBatches":
        order = np.argsort(depths := (boxes[:, 1] + boxes[:, 0]) / 2 @ forward, kind="stable")
        return cls(field, on_land[order].astype(np.float32), depths[order], box_columns(boxes[order]))

    def seen(self, frustum: Frustum, tallest: float, width: float, farthest: float) -> BladeOrder:
        seen = frustum.sees(self.boxes[:, : self.depths.searchsorted(farthest)], 1.3 * tallest + width)
        spread = 1 + frustum.convergence * (self.depths[seen] - frustum.centre[2])
        texels = tallest * frustum.texels_per_metre / np.maximum(spread, 1e-3)
        rows = np.zeros((len(self.numbers) // BLADES_ACROSS + 2, BLADES_ACROSS, 1), np.float32)
        rows.ravel()[: len(seen)] = self.numbers[seen]
        return BladeOrder(
            rows, [int(np.count_nonzero(texels > least)) * self.field.batch for least in (*_TALLER_THAN, -1)]
        )


def batch_boxes(field: BladeField, land: Land) -> tuple[Ints, Floats]:
    """The batches that touch the land, and a box for each, with the heights of the land near it."""
    reach = int(np.ceil(np.percentile(np.ptp(field.bounds, axis=1), 95) / 2 / CELL)) + 1
    column, row = np.clip(np.rint(field.bounds.mean(1) / CELL) - land.first, 0, len(land.levels) - 1).astype(int).T
    heights = [sign * grown(sign * land.levels, min(reach, 8))[row, column] * land.step for sign in (-1, 1)]
    boxes = np.insert(field.bounds, 1, np.stack(heights, 1), axis=2)
    boxes[np.ptp(field.bounds, axis=1).max(1) > 2 * (min(reach, 8) - 1) * CELL, :, 1] = 0, land.levels.max() * land.step
    on_land = np.flatnonzero((field.bounds[:, 1] > land.low).all(1) & (field.bounds[:, 0] < land.high).all(1))
    return on_land, boxes[on_land]
