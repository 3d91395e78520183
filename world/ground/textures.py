"""Draws the materials' textures. Like sprites they hold a ramp and a tone, so that the theme colours them."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import numpy as np
from PIL import Image

from tonewright.projects.links import Link
from tonewright.projects.settings.land import MATERIALS
from tonewright.projects.settings.life import RAMP_NAMES
from tonewright.world.arrays import Bytes, Floats, row_bands
from tonewright.world.noise import generator, tiling_noise

TEXTURE_SIDE, VARIANTS = 256, 3
TONE_STEPS = 32  # codes to a tone
BASES = {
    "grass": ("ground", 3.0),
    "heath": ("ground", 4.2),
    "forest": ("ground", 1.7),
    "dirt": ("wood", 3.5),
    "sand": ("soil", 3.0),
    "gravel": ("rock", 3.2),
    "mud": ("wood", 2.0),
    "snow": ("snow", 4.0),
    "rock": ("rock", 2.6),
}
GROWS_GRASS = {"grass": 1.0, "heath": 0.6, "forest": 0.35, "snow": 0.22}  # the share of blades
GROWS_PLANTS = ("grass", "heath", "forest", "mud", "snow")
HOLDS_SNOW = ("grass", "heath", "forest", "gravel", "mud")

# Marks are drawn top row first: the tone that each pixel adds, with None where it leaves the ground alone.
Mark = tuple[tuple[float | None, ...], ...]
_TUFT: Mark = (
    (0.7, None, None, None, 0.7),
    (0.4, None, 0.9, None, 0.4),
    (None, 0.2, 0.4, 0.2, None),
    (None, -0.7, -0.7, -0.7, None),
)
_SPRIG: Mark = ((0.6, None, None), (0.3, None, 0.6), (None, -0.6, -0.6))
_PEBBLE: Mark = ((None, 1, 0.5, None), (0.6, 0.3, 0, -1), (None, -1.2, -1.2, None))
_GRIT: Mark = ((0.9, 0.3), (None, -0.9))
_LEAF: Mark = ((0.6, 0, None), (None, -0.4, -0.8))
_TWIG: Mark = ((0, 0, None, None, None), (None, -1, 0, 0, None), (None, None, None, -1, 0))


class _TextureCanvas:
    def __init__(self, material: str, variant: int) -> None:
        self._random = generator(variant, material)
        ramp, self.base = BASES[material]
        self.tones = np.full((TEXTURE_SIDE,) * 2, self.base, np.float32)
        self.ramps = np.full(self.tones.shape, RAMP_NAMES.index(ramp))

    def noise(self, size: float, stretch: float = 1) -> Floats:
        return tiling_noise(int(self._random.integers(2**31)), TEXTURE_SIDE, size, stretch)

    def mottle(self, size: float, depth: float, stretch: float = 1) -> None:
        """Adds noise to the tones in three flat steps, as a pixel artist would."""
        self.tones += np.rint(np.clip(self.noise(size, stretch) * 0.62, -1, 1)) * depth

    def scatter_marks(self, mark: Mark, count: int, ramp: str = "", tone: float | None = None) -> None:
        """Stamps about `count` copies of a mark in loose clusters, wrapping round the edges."""
        places = self._random.integers(0, TEXTURE_SIDE, (2, 2 * count))
        rows, columns = places[:, self.noise(26)[tuple(places)] + self._random.standard_normal(2 * count) > 0]
        shifts = np.array(mark, float)
        down, right = np.nonzero(~np.isnan(shifts))
        pixels = (rows[:, None] + down) % TEXTURE_SIDE, (columns[:, None] + right) % TEXTURE_SIDE
        self.tones[pixels] = (self.base if tone is None else tone) + shifts[down, right]
        if ramp:
            self.ramps[pixels] = RAMP_NAMES.index(ramp)

    def stones(self, across: int, down: int, gap: float, depth: float) -> None:
        """Cells with dark joints, each its own tone and lit on its upper left."""
        centres = self._random.uniform(0.1, 0.9, (2, down, across))
        shades = self._random.uniform(-1, 1, (down, across))
        size = np.array([TEXTURE_SIDE / down, TEXTURE_SIDE / across], np.float32)[:, None, None]
        place = (
            np.indices(self.tones.shape, np.float32) + np.stack([self.noise(12), self.noise(12)]) * size / 16
        ) / size
        cells = np.floor(place).astype(int) + np.indices((3, 3)).reshape(2, 9).T[..., None, None] - 1
        wrapped = cells[:, 0] % down, cells[:, 1] % across
        offsets = place - cells - np.stack([centres[0][wrapped], centres[1][wrapped]], 1)
        distances = np.hypot(offsets[:, 0], offsets[:, 1])
        nearest, (first, second) = distances.argmin(0)[None], np.partition(distances, 1, 0)[:2]
        own = np.take_along_axis(shades[wrapped], nearest, 0)[0]
        is_joint = (second - first) * size.min() < gap
        is_lit = np.roll(is_joint, 1, 0) | np.roll(is_joint, 1, 1)
        self.tones += np.where(is_joint, -depth, np.rint(own * 1.4) * 0.4 + 0.45 * is_lit)


def _grass(canvas: _TextureCanvas) -> None:
    canvas.mottle(9, 0.22, 1.6)
    canvas.scatter_marks(_SPRIG, 620)
    canvas.scatter_marks(_TUFT, 170)


def _heath(canvas: _TextureCanvas) -> None:
    canvas.mottle(5, 0.4, 2.4)
    canvas.scatter_marks(_TUFT, 420, "soil", 2.6)
    canvas.scatter_marks(_PEBBLE, 260, "ground", 2.7)


def _forest(canvas: _TextureCanvas) -> None:
    canvas.mottle(7, 0.4)
    canvas.scatter_marks(_SPRIG, 600, "foliage", 2.5)
    canvas.scatter_marks(_LEAF, 700, "wood", 2.8)
    canvas.scatter_marks(_TWIG, 70, "wood", 2.6)


def _dirt(canvas: _TextureCanvas) -> None:
    canvas.mottle(8, 0.28, 2)
    canvas.scatter_marks(_GRIT, 420)
    canvas.scatter_marks(_PEBBLE, 70, "rock", 3.6)


def _sand(canvas: _TextureCanvas) -> None:
    ripple = (np.arange(TEXTURE_SIDE)[:, None] / 8 + np.arange(TEXTURE_SIDE) / 32 + 0.42 * canvas.noise(30)) % 1
    canvas.tones += (0.35 * (ripple < 0.14) - 0.4 * ((ripple >= 0.14) & (ripple < 0.3))) * (canvas.noise(16, 2) > -0.1)
    canvas.scatter_marks(_GRIT, 90)


def _gravel(canvas: _TextureCanvas) -> None:
    canvas.stones(52, 64, 0.7, 0.8)
    canvas.scatter_marks(_PEBBLE, 160, "rock", 4.0)


def _mud(canvas: _TextureCanvas) -> None:
    canvas.mottle(6, 0.35, 2)
    pools = canvas.noise(15, 1.8)
    canvas.tones[pools > 1.2] = 1.3
    canvas.tones[pools > 1.45], canvas.ramps[pools > 1.45] = 1.6, RAMP_NAMES.index("water")
    canvas.scatter_marks(_TUFT, 130, "ground", 2.0)


def _snow(canvas: _TextureCanvas) -> None:
    drifts = canvas.noise(13, 3) > 0.7
    canvas.tones += -0.25 * drifts - 0.45 * (drifts & ~np.roll(drifts, 1, 0))
    canvas.scatter_marks(((1.0,),), 200)


def _rock(canvas: _TextureCanvas) -> None:
    canvas.stones(14, 26, 0.9, 1.3)
    canvas.scatter_marks(_GRIT, 160)


_PAINTERS: dict[str, Callable[[_TextureCanvas], None]] = dict(
    zip(MATERIALS, (_grass, _heath, _forest, _dirt, _sand, _gravel, _mud, _snow, _rock), strict=True)
)


@cache
def material_texture(material: str, variant: int = 0) -> Bytes:
    """Red is the tone and green the ramp; blue and alpha are those of the material's plain colour."""
    canvas = _TextureCanvas(material, variant)
    _PAINTERS[material](canvas)
    ramp, base = BASES[material]
    channels = np.broadcast_arrays(canvas.tones * TONE_STEPS, canvas.ramps, base * TONE_STEPS, RAMP_NAMES.index(ramp))
    return np.asarray(np.rint(np.stack(channels, -1)), np.uint8)


def pattern_of(picture: Bytes) -> Floats:
    """A picture as tones about 0. A small one is repeated, so that its pixels stay texels."""
    repeats = [max(round(TEXTURE_SIDE / side), 1) for side in picture.shape[:2]]

    def narrowed(rows: Bytes) -> Floats:
        wide = np.tile(np.asarray(Image.fromarray(rows).convert("L"), np.float32), (1, repeats[1]))
        return np.asarray(Image.fromarray(wide).resize((TEXTURE_SIDE, len(rows)), Image.Resampling.BOX))

    grey = np.vstack([narrowed(picture[band]) for band in row_bands(*picture.shape[:2])] * repeats[0])
    grey = np.asarray(Image.fromarray(grey).resize((TEXTURE_SIDE,) * 2, Image.Resampling.BOX))
    return np.asarray(np.clip((grey - grey.mean()) / max(grey.std(), 1) * 0.6, -1.5, 1.5))


def own_texture(material: str, links: Mapping[Any, Link], variant: int = 0) -> Bytes:
    """The project's picture for a material if it has one, and otherwise the generated texture."""
    if material not in links or links[material].content is None:
        return material_texture(material, variant)
    ramp, base = BASES[material]
    channels = np.broadcast_arrays(
        (base + links[material].content) * TONE_STEPS, RAMP_NAMES.index(ramp), base * TONE_STEPS, RAMP_NAMES.index(ramp)
    )
    return np.asarray(np.rint(np.stack(channels, -1)), np.uint8)
