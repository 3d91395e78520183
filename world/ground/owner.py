"""The one ground object. Both renderers, the minimap, thumbnails and the horizon all read it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tonewright.projects.paintmap import Box, PaintMap
from tonewright.projects.settings.land import MATERIALS
from tonewright.world.arrays import Bytes, Floats, Ints, Mask, bilinear, blurred
from tonewright.world.ground.biomes import ROCK
from tonewright.world.ground.coverage import CHANNELS, REACH, Blending, coverage
from tonewright.world.noise import noise_lattice

PAGE_TILES = 32


@dataclass(frozen=True, eq=False)
class Page:
    box: Box  # in tiles
    coverage: Bytes


@dataclass(frozen=True, eq=False)
class Ground:
    """Immutable. A changed map makes a new `Ground`, so caches that are keyed on it cannot return stale coverage."""

    seed: int
    box: Box  # in tiles
    tiles: Bytes
    blending: Blending
    pages: tuple[Page, ...]

    @cached_property
    def materials(self) -> list[str]:
        return [MATERIALS[index] for index in np.flatnonzero(np.bincount(self.tiles.ravel()))]

    @cached_property
    def lattice(self) -> Floats:
        """The noise behind the broad tint, patches and snow."""
        return noise_lattice(self.seed)

    def pages_in(self, box: Box) -> list[Page]:
        return [page for page in self.pages if not (page.box & box).is_empty]

    def near(self, box: Box) -> "GroundPart":
        return GroundPart(self.seed, self.box, self.blending.texels, tuple(self.pages_in(box.grown(1))))

    def coverage_in(self, box: Box) -> Bytes:
        return self.near(box).coverage_in(box)


@dataclass(frozen=True)
class GroundPart:
    """Some pages of the ground. It is equal for as long as those are unchanged."""

    seed: int
    whole: Box
    texels: int
    pages: tuple[Page, ...]

    def coverage_in(self, box: Box) -> Bytes:
        field = np.zeros((*box.scaled(self.texels).shape, CHANNELS), np.uint8)
        for page in self.pages:
            if not (shared := (page.box & box).scaled(self.texels)).is_empty:
                own = page.coverage[shared.within(page.box.scaled(self.texels))]
                field[shared.within(box.scaled(self.texels))] = own
        return field

    def cover_at(self, u: Floats, v: Floats) -> tuple[Ints, Ints, Floats]:
        """The first and second materials, and the second's share. Places are in tiles from the whole's corner."""
        near = tiles_round(self.whole, u, v)
        field, left, top = self.coverage_in(near), near.left - self.whole.left, near.top - self.whole.top
        present = np.flatnonzero(np.bitwise_or.reduce(field.view(np.uint64), None).reshape(1).view(np.uint8))
        weights = np.rint(
            bilinear(field[..., present], (u - left) * self.texels - 0.5, (v - top) * self.texels - 0.5)
        ).astype(np.int16)
        first, second = np.maximum(252 - weights.sum(-1), 0) * 16 + ROCK, np.zeros(weights.shape[:-1], int)
        for material, weight in zip(present, np.moveaxis(weights, -1, 0), strict=True):
            code = weight * 16 + material
            first, second = np.maximum(first, code), np.maximum(second, np.minimum(first, code))
        return first % 16, second % 16, (second // 16) / np.maximum(first // 16 + second // 16, 1)


def tiles_round(whole: Box, u: Floats, v: Floats) -> Box:
    left, right, top, bottom = (int(end) for each in (u, v) for end in (each.min(), each.max() + 1))
    return Box(whole.left + left, whole.top + top, whole.left + right, whole.top + bottom).grown(1) & whole


def painted_tiles(generated: Bytes, box: Box, roads: Mask | None, paint: PaintMap, weight: float, steep: Mask) -> Bytes:
    """The generated tiles with roads and paint on top. Steep tiles are always rock, even where painted."""
    tiles = generated.copy() if roads is None else np.where(roads, MATERIALS.index("dirt"), generated)
    if weight and not (near := paint.box & box).is_empty:
        codes = paint.read(near)[..., 0]
        shows = (codes > 0) & (codes <= len(MATERIALS))
        if weight < 1:  # a tile has one material, so a faded layer shrinks instead of blending
            shows &= blurred(shows, 2) > 1 - weight
        tiles[near.within(box)][shows] = codes[shows] - 1
    tiles[steep] = ROCK
    return tiles.astype(np.uint8)


def _changed_box(earlier: Ground, tiles: Bytes) -> Box:
    differs = earlier.tiles != tiles
    rows, columns = np.flatnonzero(differs.any(1)) + earlier.box.top, np.flatnonzero(differs.any(0)) + earlier.box.left
    return (
        Box(int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1).grown(REACH)
        if len(rows)
        else Box(0, 0, 0, 0)
    )


def build_ground(seed: int, box: Box, tiles: Bytes, blending: Blending, earlier: Ground | None = None) -> Ground:
    """Given an earlier ground, it works only near the tiles that differ."""
    padded = np.pad(tiles, REACH, "edge")
    texels = blending.texels

    def covered(part: Box) -> Bytes:
        return coverage(padded[part.grown(REACH).within(box.grown(REACH))], part, blending)

    def patched(page: Page, stale: Box) -> Page:
        if (part := page.box & stale).is_empty:
            return page
        field = page.coverage.copy()
        field[part.scaled(texels).within(page.box.scaled(texels))] = covered(part)
        return Page(page.box, field)

    if earlier and (earlier.box, earlier.blending) == (box, blending):
        stale = _changed_box(earlier, tiles)
        if stale.is_empty and earlier.seed == seed:
            return earlier
        return Ground(seed, box, tiles, blending, tuple(patched(page, stale) for page in earlier.pages))
    corners = [
        (left, top) for top in range(box.top, box.bottom, PAGE_TILES) for left in range(box.left, box.right, PAGE_TILES)
    ]
    boxes = (Box(left, top, left + PAGE_TILES, top + PAGE_TILES) & box for left, top in corners)
    return Ground(seed, box, tiles, blending, tuple(Page(each, covered(each)) for each in boxes))
