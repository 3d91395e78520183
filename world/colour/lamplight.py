"""The ramps as lamps light them: one table for each tint of light, at each level of it.

Every step is at least as bright as the one before, and the unlit colours never depend on the lamps. So a lamp darkens
nothing, and changes nothing beyond its reach.
"""

from dataclasses import dataclass, replace

import numpy as np

from tonewright.world.arrays import Bytes, Floats, Mask
from tonewright.world.colour.colouring import COLUMNS_PER_TONE, TONE_RATIO, TONES, Colouring
from tonewright.world.colour.daylight import Grade, graded
from tonewright.world.colour.spaces import LUMA, REC_709, from_hex, luma, matching_space, packed_colours, to_bytes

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
_LAMP_SHARE, _GLOW_SHARE = 0.68, 0.14  # of the entries still free; a later tint never changes an earlier one's
_FOREIGN, _LEAST_FOREIGN = 2.5, 0.012
_MOST_CANDIDATES, _MOST_WEIGHT = 320, 12.0
HUES, HUE_REACH, DARKEST_HUE = 9, 1.2, 0.06  # steps of red and of blue, how far they lean from grey, and the least luma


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


def _with_brightness(colours: Floats, wanted: Floats) -> Floats:
    """What a screen cannot show turns paler, and not darker."""
    grey = np.minimum(wanted, 1)[..., None]
    tint = colours / np.maximum(luma(colours), 1e-3)[..., None] * grey - grey
    return np.asarray(grey + tint * np.minimum((1 - grey) / np.maximum(tint.max(-1, keepdims=True), 1e-6), 1))


def hue_ramps() -> Floats:
    """Ramps that stand in for colours that have none, so that those too climb the palette in order."""
    steps = np.linspace(-1, 1, HUES)
    red, blue = (each.ravel() for each in np.meshgrid(*[1 + HUE_REACH * steps * abs(steps)] * 2, indexing="ij"))
    hues = np.stack([red, (1 - LUMA[0] * red - LUMA[2] * blue) / LUMA[1], blue], -1).clip(0)
    return _with_brightness(hues[:, None], np.geomspace(DARKEST_HUE, 1, len(TONES))[None])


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
    own = _with_brightness((grey[..., None] + chroma * kept[..., None]) * tint, wanted)
    shares = np.reshape(LEVEL_TINTS, (-1, 1, 1, 1)) * (DAY_TINT + (1 - DAY_TINT) * darkness)
    return np.asarray(_with_brightness(risen, wanted) * (1 - shares) + own * shares)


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


def _on_palette(lit: Floats, unlit: Bytes, palette: Bytes, is_foreign: Mask, chroma_weight: float) -> Bytes:
    """The nearest entries that are no darker than those at the level below, or the tone below.

    Another ramp's colour must be much the nearest, or a warm pool on stone could turn the green of grass.
    """
    costs, measures = _squared_gaps(lit, palette / 255, chroma_weight), palette @ _MEASURES
    costs = np.where(is_foreign[:, None], _FOREIGN * costs + _LEAST_FOREIGN, costs)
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


def _lit_hues(hour: Grade, tint: Floats, darkness: float, palette: Bytes, chroma_weight: float) -> Bytes:
    daylit = hue_ramps()
    unlit, columns_per_tone = graded(daylit, hour), (len(TONES) - 1) * np.log(TONE_RATIO[1]) / -np.log(DARKEST_HUE)
    lit = lit_table(unlit, daylit, tint, darkness, columns_per_tone)
    return _on_palette(lit, to_bytes(unlit), palette, np.zeros((len(unlit), len(palette)), bool), chroma_weight)


@dataclass(frozen=True)
class Tints:
    """Those of what glows come first."""

    glows: tuple[str, ...] = ()
    lamps: tuple[str, ...] = ()


def with_lamplight(
    unlit: Colouring,
    daylit: Bytes,
    weights: Floats,
    tints: Tints,
    darkness: float,
    size: int,
    chroma_weight: float,
    exact_grade: Grade | None = None,
) -> Colouring:
    """Its palette grows to at most `size` entries. `weights` say how much of the picture each tone fills.

    `exact_grade` is the hour's, if some colours have no ramp. On a palette, the tables then end with `hue_ramps`.
    """
    palette, unlit_palette, tables = unlit.palette, unlit.palette, []
    own = packed_colours(np.concatenate([unlit.table, daylit], 1))[..., None]
    others = (own != packed_colours(unlit.table[0, :0] if palette is None else palette)).all(1)
    for index, colour in enumerate(tints.glows + tints.lamps):
        lit = lit_table(unlit.table / 255, daylit / 255, tint_of(colour), darkness)
        if palette is None:
            tables.append(to_bytes(lit))
            continue
        share, areas = (_GLOW_SHARE, _HALO_AREAS) if index < len(tints.glows) else (_LAMP_SHARE, _LEVEL_AREAS)
        if (count := int(np.ceil(share * (size - len(palette))))) > 0:
            worth = np.multiply.outer(areas, np.minimum(weights, _MOST_WEIGHT))
            added = _new_entries(lit[worth > 0], worth[worth > 0], palette, count, chroma_weight)
            palette = np.concatenate([palette, added])
        if index < len(tints.glows):
            unlit_palette = palette
        is_foreign = np.pad(others, ((0, 0), (0, len(palette) - others.shape[1])))
        rows = [_on_palette(lit, unlit.table, palette, is_foreign, chroma_weight)]
        if exact_grade:
            rows.append(_lit_hues(exact_grade, tint_of(colour), darkness, palette, chroma_weight))
        tables.append(np.concatenate(rows, 1))
    return replace(unlit, palette=palette, lamplit=np.stack(tables), unlit_palette=unlit_palette)
