"""What a game's screenshot is made of: its pixel size, its palette, its outlines and its dither."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tonewright.projects.errors import TonewrightError
from tonewright.render.measuring.pixel_grid import find_grid
from tonewright.render.measuring.region import NOTHING_LEFT, Box, Region
from tonewright.world.arrays import Array, Bytes, Floats, Ints, Mask
from tonewright.world.colour.spaces import luma, packed_colours, to_oklab

MOST_COLOURS = 64
LEFT_OUT = -1
_COLOUR_KEY = 0xFF00FF  # which stands for clear in a sheet of tiles
_ROWS = 120, 540  # of a game's screen; anything else is a cutting, or a sheet
_MOST_TEXELS = 400_000
_EXACT_COLOURS, _EXACT_COVER = 256, 0.98  # so few colours cover so much of a picture that nothing has blurred
_HARD_COLOURS, _HARD_COVER = 128, 0.997  # smoothed edges leave more, even in a picture that was saved with 256
_CELL, _CANDIDATES = 0.012, 1500  # in OKLab
_LINE_DEPTH = 0.07  # how much darker than both its sides a line is, in lightness
_FULL_DITHER = 0.04  # the share of texels in a chequer that counts as the most


@dataclass(frozen=True, eq=False)
class Screenshot:
    pixel_size: float
    is_pixel_art: bool
    rows: int  # texels from top to bottom, before any crop
    palette: Bytes  # dark to light; each is the colour of some pixel
    entries: Ints  # [row, column] for each texel, or LEFT_OUT

    @property
    def lends_rows(self) -> bool:
        return self.is_pixel_art and _ROWS[0] <= self.rows <= _ROWS[1]

    @cached_property
    def points(self) -> Floats:
        return to_oklab(self.palette / 255)

    @cached_property
    def shares(self) -> Floats:
        return self._shares_of(self.entries)

    @cached_property
    def middle_shares(self) -> Floats:
        """Of the middle third, from top to bottom."""
        third = len(self.entries) // 3
        return self._shares_of(self.entries[third : len(self.entries) - third])

    def _shares_of(self, entries: Ints) -> Floats:
        kept = entries[entries != LEFT_OUT]
        return np.asarray(np.bincount(kept, minlength=len(self.palette)) / max(len(kept), 1))

    @cached_property
    def contact(self) -> Floats:
        """For two colours, the share of the rarer one's border that the other lies along."""
        count, at = len(self.palette), self.entries
        first, second = (np.append(at[:, a], at[a]) for a in (slice(1, None), slice(None, -1)))
        is_border = (first != second) & (first != LEFT_OUT) & (second != LEFT_OUT)
        pairs = np.bincount(first[is_border] * count + second[is_border], minlength=count**2).reshape(count, count)
        pairs = pairs + pairs.T
        return np.asarray(pairs / (np.minimum.outer(pairs.sum(0), pairs.sum(0)) + 8))

    @cached_property
    def backdrop(self) -> int | None:
        """A colour that surrounds the scene, and is scarce in its middle."""
        at, (rows, columns) = self.entries, self.entries.shape
        rim = self._shares_of(np.concatenate([at[0], at[-1], at[:, 0], at[:, -1]]))
        middle = self._shares_of(at[rows // 3 : rows - rows // 3, columns // 3 : columns - columns // 3])
        entry = int(rim.argmax())
        return entry if rim[entry] > 0.7 and middle[entry] < 0.2 else None

    @cached_property
    def _neighbours(self) -> Ints:
        """[3, 3, row, column] round each texel."""
        windows = np.lib.stride_tricks.sliding_window_view(np.pad(self.entries, 1, mode="edge"), (3, 3))
        return np.moveaxis(windows, (2, 3), (0, 1))

    @cached_property
    def _is_dithered(self) -> Mask:
        near = self._neighbours
        here, sides = near[1, 1], near[(0, 1, 1, 2), (1, 0, 2, 1)]
        is_ringed = (sides == sides[0]).all(0) & (sides[0] != here) & (here != LEFT_OUT) & (sides[0] != LEFT_OUT)
        return np.asarray(is_ringed & ((near[::2, ::2] == here).sum((0, 1)) >= 3))

    @property
    def dither(self) -> float:
        """From 0 to 1, by how much of it is chequered."""
        share = self._is_dithered.sum() / (self.entries != LEFT_OUT).sum()
        return round(float(np.sqrt(np.clip(share / _FULL_DITHER - 0.01, 0, 1))), 2)

    @cached_property
    def _lines(self) -> tuple[Floats, float]:
        """How much line each colour draws, weighted by its darkness against its sides, and how much edge there is."""
        lightness = np.append(luma(self.palette) / 255, np.nan).astype(np.float32)
        here, *sides = lightness[self._neighbours[(1, 0, 2, 1, 1), (1, 1, 1, 0, 2)]]
        beside = np.fmax(np.minimum(*sides[:2]), np.minimum(*sides[2:]))
        is_line = (beside - here > _LINE_DEPTH) & ~self._is_dithered
        is_edge = (np.fmax.reduce(sides) - here > 2 * _LINE_DEPTH) & ~self._is_dithered
        depths = (1 - here[is_line] / beside[is_line]) ** 2
        return np.bincount(self.entries[is_line], depths, len(self.palette)).astype(float), float(is_edge.sum())

    @property
    def outline(self) -> float:
        """From 0 where edges have no lines, to 1 where they have black ones."""
        drawn, edges = self._lines
        return round(float(np.interp(drawn.sum() / max(edges, 1), (0.02, 0.08, 0.25), (0, 0.55, 1))), 2)

    @property
    def ink(self) -> int:
        """The colour that outlines are mostly drawn in."""
        return int(self._lines[0].argmax())

    @cached_property
    def flat_parts(self) -> Floats:
        """For each colour, the share of its texels that have it on all four sides."""
        near, is_kept = self._neighbours, self.entries != LEFT_OUT
        is_flat = (near[(0, 1, 1, 2), (1, 0, 2, 1)] == near[1, 1]).all(0)
        flat = np.bincount(self.entries[is_kept], is_flat[is_kept], len(self.palette))
        return np.asarray(flat / np.maximum(self.shares * is_kept.sum(), 1))

    @property
    def flatness(self) -> float:
        return float(self.shares @ self.flat_parts)

    @property
    def is_night(self) -> bool:
        shares = self.shares * (np.arange(len(self.palette)) != self.backdrop)
        return bool(shares @ luma(self.palette) < 68 * shares.sum())

    def nearest(self, colour: Array) -> int:
        return int(np.linalg.norm(self.points - to_oklab(np.asarray(colour[:3]) / 255), axis=1).argmin())


def _spread_out(points: Floats, weights: Floats, apart: float, least: float) -> Ints:
    """Takes the commonest colour, then whichever is commonest for its distance from those taken, and so on."""
    taken, gaps = list[int](), np.full(len(points), 0.15)
    while len(taken) < MOST_COLOURS:
        worth = np.sqrt(weights) * gaps * (gaps > apart) * (weights > least)
        if taken and not worth.any():
            break
        taken.append(int(worth.argmax()))
        gaps = np.minimum(gaps, np.linalg.norm(points - points[taken[-1]], axis=1))
    return np.array(taken)


def _blurred_palette(points: Floats, counts: Floats, least: float) -> Ints:
    """The peaks of the cloud of colours. Blur and ringing smear a little of each colour towards its neighbours."""
    from scipy.spatial import KDTree

    cells = np.unique(points // _CELL @ (1e6, 1e3, 1), return_inverse=True)[1]
    totals = np.bincount(cells, counts)
    common = np.argsort(-totals, kind="stable")[:_CANDIDATES]
    means = (np.stack([np.bincount(cells, counts * axis) for axis in points.T], 1) / totals[:, None])[common]
    kernel = np.exp(-((means[:, None] - means) ** 2).sum(-1) / (2 * _CELL**2)) * totals[common]
    density = kernel.sum(1)
    taken = _spread_out(means, density / counts.sum(), 3.3 * _CELL, least)
    return np.unique(KDTree(points).query((kernel @ means / density[:, None])[taken])[1])


def read_screenshot(picture: Bytes, frame: Box, region: Region, height: int) -> Screenshot:
    """`frame` is the part to read, and `height` that of the game's whole screen."""
    from scipy.spatial import KDTree

    grid = find_grid(picture[frame[1] : frame[1] + frame[3], frame[0] : frame[0] + frame[2]])
    x, y = (frame[axis] + grid.middles(axis, 0, frame[2 + axis]) for axis in (0, 1))
    stride = int(np.ceil(np.sqrt(len(x) * len(y) / _MOST_TEXELS)))
    x, y = x[::stride], y[::stride, None]
    texels = picture[y, x]
    is_kept = region.is_unmasked(x, y)
    if not is_kept.any():
        raise TonewrightError(NOTHING_LEFT)
    is_solid = is_kept & (texels[..., 3:] > 127).all(-1) & (packed_colours(texels) != _COLOUR_KEY)
    is_kept = is_solid if is_solid.any() else is_kept
    kept = texels[is_kept][:, :3]
    _, first, which, counts = np.unique(packed_colours(kept), True, True, True)
    points = to_oklab(kept[first] / 255)
    is_exact = np.sort(counts)[-_EXACT_COLOURS:].sum() > _EXACT_COVER * len(kept)
    if is_exact:
        taken = _spread_out(points, counts / len(kept), _CELL, 0)
    else:  # a rare colour is an accent in a painting, and a smear in pixel art
        taken = _blurred_palette(points, counts * 1.0, 8e-4 if grid.size > 1 else 1e-4)
    taken = taken[np.argsort(luma(kept[first[taken]]), kind="stable")]
    entries = np.full(is_kept.shape, LEFT_OUT)
    entries[is_kept] = KDTree(points[taken]).query(points)[1][which]
    is_hard = np.sort(counts)[-_HARD_COLOURS:].sum() > _HARD_COVER * len(kept)
    return Screenshot(grid.size, bool(grid.size > 1 or is_hard), round(height / grid.size), kept[first[taken]], entries)
