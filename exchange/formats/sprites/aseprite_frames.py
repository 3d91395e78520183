"""Draws the frames of an Aseprite file, as Aseprite would export them."""

import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from tonewright.exchange.formats.sprites.aseprite import Cel, Document, Grid, Layer, Tileset, read_aseprite
from tonewright.exchange.formats.sprites.backdrop import without_backdrop
from tonewright.exchange.formats.sprites.blending import blended
from tonewright.exchange.formats.sprites.timeline import LARGEST_SHEET, Timeline, check_frame_size, check_pixel_count
from tonewright.projects.errors import TonewrightError
from tonewright.world.arrays import Array, Bytes, Mask


def _unpacked(grid: Grid) -> Bytes:
    """Decompresses a grid, stopping at the size that the file declares for it."""
    length = grid.width * grid.height * grid.item_size
    content = zlib.decompressobj().decompress(grid.content, length) if grid.is_packed and length else grid.content
    if len(content) < length:
        raise ValueError(f"a cel or a tileset does not hold its {grid.width}×{grid.height} pixels")
    return np.frombuffer(content, np.uint8, length).reshape(grid.height, grid.width, grid.item_size)


def _tileset(document: Document, layer: Layer) -> Tileset:
    if layer.tileset is None or layer.tileset not in document.tilesets:
        raise TonewrightError("a tilemap layer's tiles are not in the file; convert it to a normal layer")
    return document.tilesets[layer.tileset]


def _tiled(cel: Cel, tileset: Tileset, rows: Array, columns: Array) -> tuple[Bytes, Mask]:
    """The pixels of a tilemap at some of its rows and columns, and which of them a tile covers."""
    width, height = tileset.tile_size
    tiles = _unpacked(tileset.pixels)
    entries = _unpacked(cel.grid).view(f"<u{cel.grid.item_size}")[rows[:, None] // height, columns // width, 0]
    numbers, flips_x, flips_y, is_transposed = (entries.astype(np.int64) & mask for mask in cel.tile_masks)
    x, y = columns % width, rows[:, None] % height
    x, y = np.where(flips_x, width - 1 - x, x), np.where(flips_y, height - 1 - y, y)
    x, y = np.where(is_transposed, y, x), np.where(is_transposed, x, y)
    is_covered = (numbers < len(tiles) // height) & (x < width) & (y < height)
    return tiles[(numbers * height + y) * is_covered, x * is_covered], is_covered


@dataclass
class _Frame:
    document: Document
    index: int

    def __post_init__(self) -> None:
        """Finds what is drawn into the frame (under None), and into each group that is blended as a whole."""
        layers = self.document.layers
        self.cels = self.document.cels[self.index]
        self.members: dict[int | None, set[int]] = {None: set()}
        self.shown = [number for number in self.cels if layers[number].is_shown and not layers[number].is_group]
        for number in self.shown:
            member: int | None = number
            while member is not None:
                parent = layers[member].parent if self.document.blends_groups else None
                is_known = parent in self.members
                self.members.setdefault(parent, set()).add(member)
                member = None if is_known else parent

    def pixel_count(self) -> int:
        canvas = self.document.size[0] * self.document.size[1]
        count = canvas * len(self.members)
        for number in self.shown:
            grid = self.cels[number].grid
            sizes = [grid.width * grid.height]
            if self.cels[number].tile_masks:
                tiles = _tileset(self.document, self.document.layers[number]).pixels
                sizes += [tiles.width * tiles.height, canvas]
            if max(sizes) > LARGEST_SHEET**2:
                raise TonewrightError(f"a cel or a tileset is over {LARGEST_SHEET**2:,} pixels, which is the limit")
            count += sum(sizes)
        return count

    def _rgba(self, pixels: Bytes, layer: Layer) -> Bytes:
        if self.document.pixel_size > 1:
            return pixels if self.document.pixel_size == 4 else pixels[..., [0, 0, 0, 1]]
        palette = self.document.palettes[self.index][:256]
        table = np.pad(palette, ((0, 256 - len(palette)), (0, 0)))
        if not layer.is_background:
            table[self.document.clear_index] = 0
        return table[pixels[..., 0]]

    def _draw_cel(self, canvas: Bytes, cel: Cel, layer: Layer) -> None:
        tileset = _tileset(self.document, layer) if cel.tile_masks else None
        across, down = tileset.tile_size if tileset else (1, 1)
        left, right = max(cel.x, 0), min(cel.x + cel.grid.width * across, canvas.shape[1])
        top, bottom = max(cel.y, 0), min(cel.y + cel.grid.height * down, len(canvas))
        if left >= right or top >= bottom:
            return
        if tileset:
            pixels, is_covered = _tiled(cel, tileset, np.arange(top, bottom) - cel.y, np.arange(left, right) - cel.x)
            rgba = self._rgba(pixels, layer) * is_covered[..., None]
        else:
            rgba = self._rgba(_unpacked(cel.grid)[top - cel.y : bottom - cel.y, left - cel.x : right - cel.x], layer)
        below = canvas[top:bottom, left:right]
        below[...] = blended(below, rgba, layer.mode, layer.opacity * cel.opacity)

    def _order(self, number: int) -> tuple[bool, int, int]:
        """A z-index moves a cel by that many layers, but never under the background."""
        shift = self.cels[number].z_index if number in self.cels else 0
        return not self.document.layers[number].is_background, number + shift, shift

    def drawn(self, group: int | None = None) -> Bytes:
        canvas = np.zeros((*self.document.size[::-1], 4), np.uint8)
        for number in sorted(self.members[group], key=self._order):
            layer = self.document.layers[number]
            if layer.is_group:
                canvas[...] = blended(canvas, self.drawn(number), layer.mode, layer.opacity)
            else:
                self._draw_cel(canvas, self.cels[number], layer)
        return canvas


def drawn_frames(document: Document, indices: list[int]) -> list[Bytes]:
    """Every size is checked before anything is unpacked."""
    check_frame_size(*document.size)
    frames = [_Frame(document, index) for index in indices]
    check_pixel_count(sum(frame.pixel_count() for frame in frames))
    return [frame.drawn() for frame in frames]


def aseprite_timeline(path: Path) -> Timeline:
    """Only a background layer can be a backdrop. On any other, the artist could have left it clear."""
    document = read_aseprite(path)
    has_background = any(layer.is_background and layer.is_shown for layer in document.layers)

    def draw(indices: list[int]) -> list[Bytes]:
        frames = drawn_frames(document, indices)
        return without_backdrop(frames) if has_background else frames

    return Timeline(document.size, document.milliseconds, draw, document.tags)
