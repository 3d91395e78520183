"""All the colours of a frame: a table of tones for each ramp, and the palette that holds them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tonewright.projects.limits import MAX_PALETTE_COLOURS
from tonewright.projects.settings.life import RAMP_NAMES
from tonewright.projects.settings.theme import MAX_STEPS, Theme
from tonewright.world.arrays import Array, Bytes, Floats
from tonewright.world.assets.model import Model
from tonewright.world.colour.daylight import graded
from tonewright.world.colour.palette import merged_palette, nearest_entry
from tonewright.world.colour.ramp_fit import fitted_ramp, stretched
from tonewright.world.colour.ramps import HIGHEST_TONE, LOWEST_TONE, theme_ramps, with_variants
from tonewright.world.colour.spaces import from_hex, ground_grade, to_bytes

COLUMNS_PER_TONE = 2  # broad surfaces use half tones, for patches gentler than a light band
TONES = np.arange(LOWEST_TONE * COLUMNS_PER_TONE, HIGHEST_TONE * COLUMNS_PER_TONE + 1) / COLUMNS_PER_TONE

# Roughly how much of a frame each ramp fills, which decides what survives in a small palette.
_PROMINENCE = {"ground": 8.0, "rock": 4.0, "water": 4.0, "foliage": 3.0, "needles": 2.0, "sky": 2.0}
TONE_RATIO = (1.27, 1.25, 1.16)  # how a colour with no ramp changes with each tone
_MODEL_COLOURS = 40
FOG_TONE, HAZE_STEPS, _HAZE_WEIGHT = 4, 5, 3.0
_VARIANT_WEIGHT, _HALF_TONE_WEIGHT, _LOCKED_WEIGHT = 0.3, 0.5, 1e9


class Colouring:
    def __init__(self, table: Bytes, palette: Bytes | None) -> None:
        self.table = table  # [ramp, column, rgb], with a column for each of TONES
        self._palette = palette

    @property
    def palette(self) -> Bytes | None:
        """None where the look has none."""
        return self._palette

    def colours(self, rows: Array, tones: Floats) -> Bytes:
        return np.asarray(np.rint(self.blended(rows, tones)), np.uint8)

    def blended(self, rows: Array, tones: Floats) -> Floats:
        """From 0 to 255. The twin of `rampColour`."""
        place = (np.clip(tones, LOWEST_TONE, HIGHEST_TONE - 1e-4) - LOWEST_TONE) * COLUMNS_PER_TONE
        index, flat = rows.astype(int) * len(TONES) + place.astype(int), self.table.reshape(-1, 3).astype(np.float32)
        below = flat.take(index, 0)
        return np.asarray(below + (flat.take(index + 1, 0) - below) * (place % 1)[..., None].astype(np.float32))

    def tone(self, ramp: str, tone: Floats) -> Bytes:
        column = np.rint((np.clip(tone, LOWEST_TONE, HIGHEST_TONE) - LOWEST_TONE) * COLUMNS_PER_TONE).astype(int)
        colours: Bytes = self.table[RAMP_NAMES.index(ramp), column]
        return colours


def _with_half_tones(whole: Floats) -> Floats:
    table = np.repeat(whole, COLUMNS_PER_TONE, axis=1)[:, : len(TONES)]
    table[:, 1::2] = (whole[:, :-1] + whole[:, 1:]) / 2
    return table


def _weights(theme: Theme) -> Floats:
    """How much each tone deserves a palette entry; 0 for those that light never produces."""
    weights = np.zeros((len(RAMP_NAMES), len(TONES)))
    for row, name in zip(weights, RAMP_NAMES, strict=True):
        ramp = getattr(theme.ramps, name)
        first = MAX_STEPS - ramp.steps
        row[np.isin(TONES, range(first, MAX_STEPS))] = 1
        if name != "sky":
            row[np.isin(TONES, (first - 1, HIGHEST_TONE))] = _VARIANT_WEIGHT
        if name in ("ground", "water") or (name == "snow" and theme.snow):
            row[np.isin(TONES, (0.5, 1.5, 2.5, 3.5, 4.5 if name == "ground" else 3.5))] = _HALF_TONE_WEIGHT
        row *= _PROMINENCE.get(name, 1) + 8 * theme.snow * (name == "snow")
        row[np.isin(TONES, [first + step for step in ramp.locked if step < ramp.steps])] = _LOCKED_WEIGHT
    return weights


def _hazy_tones(table: Bytes, fog: float) -> Bytes:
    """What the broadest surfaces become on their way into the fog."""
    if not fog:
        return table[0, :0]
    ground, snow, foliage, sky = (table[RAMP_NAMES.index(name)] / 255 for name in ("ground", "snow", "foliage", "sky"))
    surfaces = np.concatenate([ground[np.isin(TONES, (2, 3, 4))], foliage[TONES == 2], snow[TONES == 4]])
    shares = np.arange(1, HAZE_STEPS)[:, None, None] / HAZE_STEPS
    return to_bytes(
        (surfaces + (sky[TONES == FOG_TONE] - surfaces) * shares[shares[:, 0, 0] < fog + 0.1]).reshape(-1, 3)
    )


@dataclass(frozen=True, eq=False)
class ThemeTones:
    """What the hour does not change."""

    theme: Theme
    daylit: Floats  # [ramp, whole tone, rgb]
    weights: Floats

    @classmethod
    def of(cls, theme: Theme, seed: int) -> "ThemeTones":
        return cls(
            theme, np.stack([with_variants(steps) for steps in theme_ramps(theme, seed).values()]), _weights(theme)
        )


def build_colouring(
    tones: ThemeTones, hour: float, size: int | None, chroma_weight: float, fog: float = 0, grade: float = 0
) -> Colouring:
    table = to_bytes(_with_half_tones(ground_grade(graded(tones.daylit, hour), grade)))
    if size is None:
        return Colouring(table, None)
    weights, hazy = tones.weights, _hazy_tones(table, fog)
    candidates = np.concatenate([table[weights > 0], hazy])
    palette = merged_palette(candidates, np.append(weights[weights > 0], [_HAZE_WEIGHT] * len(hazy)), size)
    # Tones that were merged away take their twin's colour, or whole surfaces would dither.
    snapped = palette[nearest_entry(table / 255, palette, chroma_weight)]
    between = to_bytes(_with_half_tones(snapped[:, ::COLUMNS_PER_TONE] / 255))
    return Colouring(np.where(weights[..., None] > 0, snapped, between), palette)


def fitted_colouring(own: ThemeTones, hour: float, colours: tuple[str, ...]) -> Colouring:
    palette = to_bytes(np.array([from_hex(colour) for colour in dict.fromkeys(colours)]))
    theme, daylit, rows = own.theme, own.daylit, []
    for (_, ramp), tones in zip(theme.ramps, stretched(graded(daylit, hour), daylit, palette), strict=True):
        locked = {
            MAX_STEPS - ramp.steps + step - LOWEST_TONE: from_hex(colour)
            for step, colour in ramp.locked.items()
            if step < ramp.steps
        }
        rows.append(palette[fitted_ramp(tones, palette, locked)].repeat(COLUMNS_PER_TONE, 0)[: len(TONES)])
    return Colouring(np.stack(rows), palette)


class WithModels(Colouring):
    """The palette grows by the main colours of models that keep their own, in shade, in light and as they are.

    Only the look reads it, so it is merged on first use: by then the GPU is busy drawing the scene.
    """

    def __init__(self, theme: Colouring, hour: float, models: tuple[Model, ...], outlines: tuple[str, ...]) -> None:
        super().__init__(theme.table, theme.palette)
        self._hour, self._models, self._outlines = hour, models, outlines

    @cached_property
    def palette(self) -> Bytes | None:
        assert self._palette is not None
        own = np.concatenate([np.empty((0, 3)), *(model.main_colours / 255 for model in self._models)])
        own = graded(own, self._hour)
        lit = to_bytes(np.concatenate([own * np.power(TONE_RATIO, shift) for shift in (0, -1, -2, 1)]))
        lit = np.concatenate([lit, *(model.glow_colours for model in self._models)])
        room = MAX_PALETTE_COLOURS - len(self._palette) - len(self._outlines)
        extra = [merged_palette(lit, np.ones(len(lit)), min(room, _MODEL_COLOURS))] if room > 0 and len(lit) else []
        inks = to_bytes(np.reshape([from_hex(colour) for colour in self._outlines], (-1, 3)))
        return _extended(self._palette, np.unique(np.concatenate([inks, *extra]), axis=0))[:MAX_PALETTE_COLOURS]


def _extended(palette: Bytes, more: Bytes) -> Bytes:
    return np.concatenate([palette, more[(more[:, None] != palette).any(-1).all(-1)]])


def joined(first: Colouring, second: Colouring) -> Colouring:
    """The second's ramps follow the first's, and the palette grows to hold both."""
    table = np.concatenate([first.table, second.table])
    if first.palette is None or second.palette is None:
        return Colouring(table, None)
    return Colouring(table, _extended(first.palette, second.palette))
