"""The print look's tables and sizes. Both renderers print from these."""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from tonewright.projects.looks.printing import DotShape, PrintLook
from tonewright.world.arrays import Bytes, Floats, smoothstep
from tonewright.world.colour.spaces import from_hex, to_bytes

Pair = tuple[int, int]
GRAIN_SIDE = 256
GRAIN_SHIFT, GRAIN_MIXERS = 7, (23469, 29015, 19307)  # odd, and small enough that no product passes 31 bits
# Offsets in units of the blur, and weights. A box kernel would beat against the dots.
TAPS = (
    (0, 0, 0.28),
    *((x, y, 0.12) for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1))),
    *((x * 2**0.5, y * 2**0.5, 0.06) for x in (1, -1) for y in (1, -1)),
)
SHARPNESS_EDGES = (0.12, 0.92)
NIGHT_EXPOSURE = 0.3
ALBEDOS = {
    "grass": 0.7, "heath": 0.6, "forest": 0.42, "dirt": 0.84, "sand": 0.88, "gravel": 0.76, "mud": 0.38, "snow": 0.94,
    "rock": 0.52, "canopy": 0.3, "shallows": 0.56, "water": 0.34,
}  # fmt: skip
RELIEF, FORM_STEPS, FORM_LATTICE = 4.5, 6, 4
FORM_RANGE, SHADOW_TONE = (0.52, 1.12), 0.5
_BLUR_CELLS = 0.4


def daylight_share(hour: float) -> float:
    return float(1 - smoothstep(3.5, 8, abs(hour - 12)))


def scene_exposure(day: float) -> float:
    return NIGHT_EXPOSURE + (1 - NIGHT_EXPOSURE) * day


def dot_distance(shape: DotShape, x: Floats, y: Floats) -> Floats:
    """From a cell's centre, in the measure that makes the shape."""
    near, far = np.minimum(np.abs(x), np.abs(y)), np.maximum(np.abs(x), np.abs(y))
    distances: dict[str, Floats] = {
        "diamond": near + far,
        "disc": np.hypot(x, y),
        "cross": near + 0.15 * far,
        "square": far,
    }
    return distances[shape]


@lru_cache(8)
def screen_thresholds(shape: DotShape, cell: int) -> Floats:
    """By rank, so that half tone is half coverage however few pixels a cell has. Ties go to opposite sides in turn."""
    y, x = (np.indices((cell, cell)).reshape(2, -1) + 0.5) / cell - 0.5
    angle = np.arctan2(y, x)
    order = np.lexsort((angle, (angle % np.pi).round(6), dot_distance(shape, x, y).round(6)))
    return ((order.argsort() + 0.5) / cell**2).reshape(cell, cell).astype(np.float32)


@cache
def grain_table() -> Floats:
    """White noise from a hash, which a shader can work out with no texture."""
    codes = np.arange(GRAIN_SIDE**2).reshape(GRAIN_SIDE, GRAIN_SIDE)
    for mixer in GRAIN_MIXERS:
        codes = (codes ^ codes >> GRAIN_SHIFT) * mixer % GRAIN_SIDE**2
    return ((codes + 0.5) / GRAIN_SIDE**2 - 0.5).astype(np.float32)


def before_curve(look: PrintLook, day: float, grey: Floats) -> Floats:
    # The pivot follows the light. About a fixed 0.5, contrast would turn night grey.
    lift, pivot = look.lift * scene_exposure(day), 0.5 * scene_exposure(day) * min(look.exposure, 1.4)
    exposed = (lift + grey * (1 - lift)) * look.exposure
    return np.clip(pivot + (exposed - pivot) * look.contrast * (1.2 - 0.2 * day), 0, 1)


def tone_table(look: PrintLook, day: float) -> Floats:
    """What each grey of the scene becomes."""
    tones = before_curve(look, day, np.arange(256) / 255)
    return np.asarray(np.interp(tones, *np.transpose(look.curve)) if look.curve else tones, np.float32)


def ink_colours(look: PrintLook) -> Bytes:
    return to_bytes(np.array([from_hex(colour) for colour in look.ramp]))


def worn_cells(look: PrintLook) -> float:
    """Dots across the shorter side."""
    return look.cells * (1 - 0.5 * look.wear)


@dataclass(frozen=True)
class PrintLayout:
    """The print's layout in output pixels, and its settings after wear."""

    origin: Pair
    size: Pair
    cell: int
    blur: float
    grain: float
    vignette: float
    softening: float
    corner: float

    @classmethod
    def of(cls, look: PrintLook, output: Pair) -> "PrintLayout":
        short, wear = min(output), look.wear
        size = (short, short) if look.square else output
        cell = max(round(short / worn_cells(look)), 2)  # whole pixels, or there is moiré
        return cls(
            origin=((output[0] - size[0]) // 2, (output[1] - size[1]) // 2),
            size=size,
            cell=cell,
            blur=min(look.blur * (1 + 0.6 * wear), 2) * _BLUR_CELLS * cell,
            grain=look.grain + 0.2 * wear,
            vignette=look.vignette + (1 - look.vignette) * 0.5 * wear,
            softening=0.4 * wear,
            corner=look.corner * short,
        )

    @property
    def reach(self) -> int:
        """Pixels from which a blurred pixel may borrow."""
        return int(self.blur * 2**0.5 + 0.51)
