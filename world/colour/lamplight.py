"""The ramps as lamps light them: one table for each tint of light, at each level of it.

Every step is at least as bright as the one before, and the unlit colours never depend on the lamps. So a lamp darkens
nothing, and changes nothing beyond its reach.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from tonewright.world.arrays import Bytes, Floats, Mask
from tonewright.world.colour.colouring import COLUMNS_PER_TONE, TONES, Colouring
from tonewright.world.colour.daylight import Grade, graded
from tonewright.world.colour.hue_ramps import HUE_COLUMNS_PER_TONE, hue_ramps, hue_weights
from tonewright.world.colour.spaces import (
    LUMA,
    REC_709,
    from_hex,
    luma,
    matching_space,
    packed_colours,
    to_bytes,
    with_brightness,
)

LAMP_LEVELS, MAX_GLOW_TINTS, MAX_LAMP_TINTS = 4, 2, 6
LEVEL_GAINS = (0.22, 0.46, 0.73, 1.0)  # how far each level is on the way to full lamplight
LEVEL_TINTS = (0.5, 0.78, 0.93, 1.0)  # and to the lamp's colour
FULL_LIGHT, FULL_RISE = 1.12, 1.6  # as a share of daylight, and at least this many tones up the ramp
NIGHT_RISE = 0.5  # how much less it rises after dark, when the light that it makes up for is enough
OWN_COLOUR = 0.75  # with all of it, grass under a flame would be as green as by day
OPPOSED = 0.8  # how much less a colour opposite to the lamp's keeps, or a flame would turn slate green
DAY_TINT = 0.45  # how much of its colour a lamp shows in sunlight
_MEASURES = np.transpose([LUMA, REC_709, (1 / 3,) * 3])  # a colour is brighter only if it is by all of these
_LEVEL_AREAS, _HALO_AREAS = (1.0, 1.0, 0.8, 0.5), (1.0, 0.7, 0.4, 0.01)
_LAMP_SHARE, _GLOW_SHARE = 0.68, 0.14  # of the entries still free
_ENOUGH, _FURTHER_SHARE = 8, 0.2  # where there are many, a lamp takes only this many and this share of the rest
_UNDER, _TOO_BRIGHT, _TOO_DARK = 0.35, 0.02, 0.01  # a margin, and the costs of leaving the band that `_Earlier` sets
_FOREIGN, _LEAST_FOREIGN = 2.5, 0.012
_MOST_CANDIDATES, _MOST_WEIGHT = 320, 12.0


def is_brighter(colours: Bytes, others: Bytes) -> Mask:
    return np.asarray(((colours.astype(int) - others) @ _MEASURES > 1e-6).all(-1))


def tint_of(colour: str) -> Floats:
    """Scaled to the brightness of white, as far as a screen allows."""
    own = from_hex(colour) + 0.02
    return np.asarray(own / max(luma(own).item(), 0.55 * own.max()))


def few_tints(colours: list[str], most: int, alike: float = 0.2) -> tuple[tuple[str, ...], dict[str, int]]:
    """The first of each group of like colours, and the group of each colour."""
    tints, groups = list[str](), dict[str, int]()
    for colour in dict.fromkeys(colours):
        gaps = [float(np.linalg.norm(tint_of(colour) - tint_of(tint))) for tint in tints]
        if min(gaps, default=1) > alike and len(tints) < most:
            tints.append(colour)
            gaps.append(0)
        groups[colour] = gaps.index(min(gaps))
    return tuple(tints), groups


def lit_table(
    unlit: Floats, daylit: Floats, tint: Floats, darkness: float, columns_per_tone: float = COLUMNS_PER_TONE
) -> Floats:
    """[level, row, column, rgb]. `lamplitWithoutRamp` does the like in GLSL."""
    gains = np.array(LEVEL_GAINS)[:, None]
    places = np.minimum(
        np.arange(len(TONES)) + gains * FULL_RISE * (1 - NIGHT_RISE * darkness) * columns_per_tone, len(TONES) - 1.001
    )
    below, above = (unlit[:, places.astype(int) + step] for step in (0, 1))
    risen = (below + (above - below) * (places % 1)[..., None]).swapaxes(0, 1)
    grey = luma(daylit)
    wanted = np.maximum(luma(risen), luma(unlit) + (FULL_LIGHT * grey - luma(unlit)) * gains[..., None])
    chroma, cast = daylit - grey[..., None], tint - luma(tint)
    likeness = chroma @ cast / (np.linalg.norm(chroma, axis=-1) * np.linalg.norm(cast) + 1e-3)
    kept = OWN_COLOUR * (1 + OPPOSED * np.minimum(likeness, 0))
    own = with_brightness((grey[..., None] + chroma * kept[..., None]) * tint, wanted)
    shares = np.reshape(LEVEL_TINTS, (-1, 1, 1, 1)) * (DAY_TINT + (1 - DAY_TINT) * darkness)
    return np.asarray(with_brightness(risen, wanted) * (1 - shares) + own * shares)


def _squared_gaps(colours: Floats, entries: Floats, chroma_weight: float) -> Floats:
    points, others = (matching_space(each, chroma_weight).astype(np.float32) for each in (colours, entries))
    return np.asarray((points**2).sum(-1)[..., None] - 2 * points @ others.T + (others**2).sum(-1))


def _new_entries(colours: Floats, weights: Floats, palette: Bytes, count: int, chroma_weight: float) -> Bytes:
    """Those of the colours that do most for the rest."""
    errors = _squared_gaps(colours, palette / 255, chroma_weight).min(1)
    worst = np.argsort(-weights * errors, kind="stable")[:_MOST_CANDIDATES]
    colours, weights, errors = colours[worst], weights[worst], errors[worst]
    gaps, chosen = _squared_gaps(colours, colours, chroma_weight), []
    for _ in range(count):
        gains = np.maximum(errors - gaps, 0) @ weights
        if errors[best := int(gains.argmax())] < 1e-4:
            break
        chosen.append(best)
        errors = np.minimum(errors, gaps[best])
    return to_bytes(colours[chosen])


@dataclass(frozen=True, eq=False)
class _Earlier:
    """The lumas that a later lamp's tint should lie between, at each place in its table.

    The brightest tint shows. If each level lies just under the same level of earlier tints, then the same tint wins on
    every tone of a surface. Otherwise tiles would take one lamp's colour, and their joints another's.
    """

    least: Floats
    most: Floats

    @classmethod
    def of(cls, tables: list[Bytes]) -> "_Earlier | None":
        if not tables:
            return None
        lumas = luma(np.stack(tables) / 255)
        return cls(np.concatenate([0 * lumas[0, :1], lumas.max(0)[:-1]]), lumas.min(0))

    def kept_under(self, lit: Floats, unlit: Floats) -> Floats:
        wanted = np.minimum(luma(lit), self.most - _UNDER * (self.most - self.least).clip(0, 0.1))
        return with_brightness(lit, np.maximum.accumulate(np.maximum(wanted, (luma(lit) + luma(unlit)) / 2)))

    def costs(self, lumas: Floats) -> Floats:
        return _TOO_BRIGHT * (lumas > self.most[..., None] + 1e-6) + _TOO_DARK * (lumas <= self.least[..., None])


def _on_palette(
    lit: Floats, unlit: Bytes, palette: Bytes, is_foreign: Mask, chroma_weight: float, earlier: _Earlier | None
) -> Bytes:
    """The nearest entries that are no darker than those at the level below, or the tone below.

    Another ramp's colour must be much the nearest, or a warm pool on stone could turn the green of grass.
    """
    costs, measures = _squared_gaps(lit, palette / 255, chroma_weight), palette @ _MEASURES
    costs = np.where(is_foreign[:, None], _FOREIGN * costs + _LEAST_FOREIGN, costs)
    if earlier:
        costs += earlier.costs(luma(palette / 255))
    # Measures can disagree so that no entry will do. Then luma decides, since by that one always will.
    is_darker = (measures < measures[:, None]).any(-1) + 100 * (measures[:, 0] < measures[:, :1])
    shortfalls = np.maximum((unlit @ _MEASURES)[..., None, :] - measures, 0).max(-1)
    costs += (shortfalls > 0) * (10 + shortfalls)
    entries = np.zeros(lit.shape[:3], int)
    for level, column in np.ndindex(LAMP_LEVELS, len(TONES)):
        cost = costs[level, :, column]
        cost += 20 * is_darker[entries[level - 1, :, column]] if level else 0
        cost += 5 * is_darker[entries[level, :, column - 1]] if column else 0
        entries[level, :, column] = cost.argmin(1)
    return np.asarray(palette[entries])


@dataclass(frozen=True)
class Tints:
    """Those of what glows come first."""

    glows: tuple[str, ...] = ()
    lamps: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class ExactColours:
    """The main colours that have no ramp, and the hour's grade."""

    colours: Bytes
    hour: Grade


@dataclass(frozen=True, eq=False)
class _Rows:
    """Ramps that are lit alike."""

    unlit: Floats
    daylit: Floats
    weights: Floats
    columns_per_tone: float = COLUMNS_PER_TONE


def _rows(unlit: Colouring, daylit: Bytes, weights: Floats, exact: ExactColours | None) -> list[_Rows]:
    ramps = _Rows(unlit.table / 255, daylit / 255, weights)
    if exact is None or unlit.palette is None:
        return [ramps]
    hues = hue_ramps()
    return [ramps, _Rows(graded(hues, exact.hour), hues, hue_weights(exact.colours), HUE_COLUMNS_PER_TONE)]


def _count(free: int, is_glow: bool) -> int:
    """How many of the entries that are still free a tint takes. A later tint never changes an earlier one's."""
    return math.ceil(_GLOW_SHARE * free if is_glow else min(_LAMP_SHARE * free, _ENOUGH + _FURTHER_SHARE * free))


def with_lamplight(
    unlit: Colouring,
    daylit: Bytes,
    weights: Floats,
    tints: Tints,
    darkness: float,
    size: int,
    chroma_weight: float,
    exact: ExactColours | None = None,
) -> Colouring:
    """Its palette grows to at most `size` entries. `weights` say how much of the picture each tone fills.

    With a palette and `exact` colours, the tables end with `hue_ramps`.
    """
    palette, unlit_palette, tables = unlit.palette, unlit.palette, list[Bytes]()
    rows = _rows(unlit, daylit, weights, exact)
    before, worth = to_bytes(np.concatenate([each.unlit for each in rows])), np.concatenate([r.weights for r in rows])
    own = packed_colours(np.concatenate([unlit.table, daylit], 1))[..., None]
    others = (own != packed_colours(unlit.table[0, :0] if palette is None else palette)).all(1)
    for index, colour in enumerate(tints.glows + tints.lamps):
        lit = np.concatenate(
            [lit_table(each.unlit, each.daylit, tint_of(colour), darkness, each.columns_per_tone) for each in rows], 1
        )
        is_glow, earlier = index < len(tints.glows), _Earlier.of(tables[len(tints.glows) :])
        if earlier:
            lit = earlier.kept_under(lit, before / 255)
        if palette is None:
            tables.append(to_bytes(lit))
            continue
        if (count := _count(size - len(palette), is_glow)) > 0:
            areas = np.multiply.outer(_HALO_AREAS if is_glow else _LEVEL_AREAS, np.minimum(worth, _MOST_WEIGHT))
            added = _new_entries(lit[areas > 0], areas[areas > 0], palette, count, chroma_weight)
            palette = np.concatenate([palette, added])
        if is_glow:
            unlit_palette = palette
        is_foreign = np.pad(others, ((0, len(before) - len(others)), (0, len(palette) - others.shape[1])))
        tables.append(_on_palette(lit, before, palette, is_foreign, chroma_weight, earlier))
    return replace(unlit, palette=palette, lamplit=np.stack(tables), unlit_palette=unlit_palette)
