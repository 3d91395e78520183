"""All the colours of a frame: a table of tones for each ramp, and the palette that holds them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tonewright.projects.limits import MAX_PALETTE_COLOURS
from tonewright.projects.settings.life import RAMP_NAMES
from tonewright.projects.settings.theme import MAX_STEPS, Ramp, Theme
from tonewright.world.arrays import Array, Bytes, Floats
from tonewright.world.colour.daylight import Grade, graded
from tonewright.world.colour.palette import merged_palette, nearest_entry
from tonewright.world.colour.ramp_fit import dimmed, fitted_ramp, stretched
from tonewright.world.colour.ramps import HIGHEST_TONE, LOWEST_TONE, kept_cool, ramp_row, theme_ramps, with_variants
from tonewright.world.colour.spaces import from_hex, ground_grade, packed_colours, to_bytes

COLUMNS_PER_TONE = 2  # broad surfaces use half tones, for patches gentler than a light band
TONES = np.arange(LOWEST_TONE * COLUMNS_PER_TONE, HIGHEST_TONE * COLUMNS_PER_TONE + 1) / COLUMNS_PER_TONE

# Roughly how much of a frame each ramp fills, which decides what survives in a small palette.
_PROMINENCE = {"ground": 8.0, "rock": 4.0, "water": 4.0, "foliage": 3.0, "needles": 2.0, "sky": 2.0}
TONE_RATIO = (1.27, 1.25, 1.16)  # how a colour with no ramp changes with each tone
_SKY, _HALVES, _MOST_CANDIDATES = RAMP_NAMES.index("sky"), (0.5, 1.5, 2.5, 3.5), 1024
FOG_TONE, HAZE_STEPS, _HAZE_WEIGHT = 4, 5, 3.0
MIST_COVER = 0.6  # how far the thickest mist fades things, in steps of haze
_VARIANT_WEIGHT, _HALF_TONE_WEIGHT, LOCKED_WEIGHT = 0.3, 0.5, 1e9


@dataclass(frozen=True, eq=False)
class Colouring:
    table: Bytes  # [row, column, rgb], with a column for each of TONES
    palette: Bytes | None  # None where the look has none
    names: tuple[str, ...] = RAMP_NAMES  # of its ramps; `ramp_row` says where each is
    lamplit: Bytes | None = None  # the table for each tint of lamplight, at each of its levels
    unlit_palette: Bytes | None = None  # the first entries, if the rest are only for lamps

    def without_lamplight(self) -> "Colouring":
        return Colouring(self.table, self.palette if self.unlit_palette is None else self.unlit_palette, self.names)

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
        colours: Bytes = self.table[ramp_row(self.names.index(ramp)), column]
        return colours


def with_half_tones(whole: Floats) -> Floats:
    table = np.repeat(whole, COLUMNS_PER_TONE, axis=1)[:, : len(TONES)]
    table[:, 1::2] = (whole[:, :-1] + whole[:, 1:]) / 2
    return table


def ramp_weights(ramp: Ramp, prominence: float, halves: tuple[float, ...] = (), has_variants: bool = True) -> Floats:
    """How much each tone deserves a palette entry; 0 for those that light never produces."""
    first = MAX_STEPS - ramp.steps
    row = np.isin(TONES, range(first, MAX_STEPS)) + _VARIANT_WEIGHT * has_variants * np.isin(
        TONES, (first - 1, HIGHEST_TONE)
    )
    row = (row + _HALF_TONE_WEIGHT * np.isin(TONES, halves)) * prominence
    row[np.isin(TONES, [first + step for step in ramp.locked if step < ramp.steps])] = LOCKED_WEIGHT
    return np.asarray(row)


def _weights(theme: Theme) -> Floats:
    halves = {"ground": (*_HALVES, 4.5), "water": _HALVES, "snow": _HALVES if theme.snow else ()}
    prominence = _PROMINENCE | {"snow": 1 + 8 * theme.snow}
    return np.stack(
        [ramp_weights(ramp, prominence.get(name, 1), halves.get(name, ()), name != "sky") for name, ramp in theme.ramps]
    )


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
    backdrop: str | None  # one colour in place of the sky's ramp, at every hour

    @classmethod
    def of(cls, theme: Theme, seed: int, backdrop: str | None = None) -> "ThemeTones":
        weights = _weights(theme)
        if backdrop:
            weights[_SKY] = LOCKED_WEIGHT * (TONES == FOG_TONE)
        daylit = np.stack([with_variants(steps) for steps in theme_ramps(theme, seed).values()])
        return cls(theme, daylit, weights, backdrop)


def _snapped(table: Bytes, weights: Floats, palette: Bytes, chroma_weight: float) -> Bytes:
    """Tones that were merged away take their twin's colour, or whole surfaces would dither."""
    snapped = palette[nearest_entry(table / 255, palette, chroma_weight)]
    between = to_bytes(with_half_tones(snapped[:, ::COLUMNS_PER_TONE] / 255))
    return np.where(weights[..., None] > 0, snapped, between)


def graded_table(daylit: Floats, hour: Grade, grade: float, theme: Theme | None = None) -> Bytes:
    """`theme` is given if the ramps are its own."""
    tones = graded(daylit, hour)
    return to_bytes(with_half_tones(ground_grade(kept_cool(tones, theme, hour.light) if theme else tones, grade)))


def build_colouring(
    tones: ThemeTones, hour: Grade, size: int | None, chroma_weight: float, fog: float = 0, grade: float = 0
) -> Colouring:
    table = graded_table(tones.daylit, hour, grade, tones.theme)
    if tones.backdrop:
        table[_SKY] = to_bytes(from_hex(tones.backdrop))
    if size is None:
        return Colouring(table, None)
    weights, hazy = tones.weights, _hazy_tones(table, fog)
    candidates = np.concatenate([table[weights > 0], hazy])
    palette = merged_palette(candidates, np.append(weights[weights > 0], [_HAZE_WEIGHT] * len(hazy)), size)
    return Colouring(_snapped(table, weights, palette, chroma_weight), palette)


def fitted_table(
    daylit: Floats, locks: Sequence[dict[int, Floats]], theme: ThemeTones, hour: Grade, palette: Bytes
) -> Bytes:
    wanted = stretched(graded(daylit, hour), theme.daylit, palette)
    entries = [fitted_ramp(tones, palette, locked) for tones, locked in zip(wanted, locks, strict=True)]
    return np.asarray(palette[np.array(entries)].repeat(COLUMNS_PER_TONE, 1)[:, : len(TONES)])


def dimmed_table(at_noon: Bytes, hour: Grade, palette: Bytes) -> Bytes:
    """A fitted table at another hour. Each ramp keeps its own entries, and moves down them as the light fails."""
    return np.asarray(
        dimmed(at_noon[:, ::COLUMNS_PER_TONE], hour, palette).repeat(COLUMNS_PER_TONE, 1)[:, : len(TONES)]
    )


def tinted_table(at_noon: Bytes, hour: Grade) -> Bytes:
    return to_bytes(graded(at_noon / 255, hour))


def tinted_colouring(at_noon: Colouring, own: ThemeTones, hour: Grade, glows: Bytes | None) -> Colouring:
    """A fitted colouring on a tinted copy of its palette. A backdrop, and the ramps that glow, stay as they are."""
    assert at_noon.palette is not None
    table, kept = tinted_table(at_noon.table, hour), [] if glows is None else [glows.reshape(-1, 3)]
    if own.backdrop:
        table[_SKY] = at_noon.table[_SKY]
        kept.append(table[_SKY])
    palette = np.concatenate([tinted_table(at_noon.palette, hour), *kept])
    first = np.sort(np.unique(packed_colours(palette), return_index=True)[1])
    return Colouring(table, palette[first[:MAX_PALETTE_COLOURS]])


def locked_tones(ramp: Ramp) -> dict[int, Floats]:
    """By place among the whole tones."""
    first = MAX_STEPS - ramp.steps - LOWEST_TONE
    return {first + step: from_hex(colour) for step, colour in ramp.locked.items() if step < ramp.steps}


def fitted_colouring(own: ThemeTones, hour: Grade, colours: tuple[str, ...]) -> Colouring:
    palette = to_bytes(np.array([from_hex(colour) for colour in dict.fromkeys(colours)]))
    table = fitted_table(own.daylit, [locked_tones(ramp) for _, ramp in own.theme.ramps], own, hour, palette)
    if own.backdrop:
        table[_SKY] = palette[nearest_entry(from_hex(own.backdrop), palette, 1)]
    return Colouring(table, palette)


def within_limit(
    table: Bytes, weights: Floats, entries: Bytes, loose: tuple[Bytes, Floats], size: int, chroma_weight: float
) -> tuple[Bytes, Bytes]:
    """The table and a palette of at most `size`, from `entries` and the `loose` colours, which have no ramp."""
    every = packed_colours(np.concatenate([entries, table[weights > 0], loose[0]]))
    _, first, which = np.unique(every, return_index=True, return_inverse=True)
    colours = np.concatenate([entries, table[weights > 0], loose[0]])[first]
    if len(colours) <= size:
        return table, colours[first.argsort()]
    worth = np.bincount(which[len(entries) :], np.append(weights[weights > 0], loose[1]), len(colours))
    worth[worth == 0] = _HAZE_WEIGHT
    best = np.argsort(-worth, kind="stable")[:_MOST_CANDIDATES]
    best = best[first[best].argsort()]
    palette = merged_palette(colours[best], worth[best].astype(float), size)
    return _snapped(table, weights, palette, chroma_weight), palette
