"""The one tone that each material of each part is painted in.

Kits paint soft gradients on their models. Banded light on top of those gives a material six or seven muddy tones.
"""

from dataclasses import dataclass

import numpy as np

from tonewright.render.figures.drawing import Studio
from tonewright.render.figures.surfaces import Surfaces
from tonewright.world.arrays import Floats, Ints
from tonewright.world.assets.held_parts import held_parts
from tonewright.world.colour.ramps import NO_RAMP
from tonewright.world.colour.spaces import to_oklab
from tonewright.world.colour.swatches import LIGHT_CELLS, TINT_CELLS, TONE_LIGHTNESS, swatch_at

_GRADIENT = 1.3  # tones; what differs from its part's middle by more is a pattern, and stays
_APART = 0.9  # tones; parts that are closer are drawn alike, or rounding would decide which is the paler
_MOST_FACES = 20_000


def _keys(parts: Ints, ramps: Ints) -> Ints:
    return np.asarray(parts.astype(int) * (NO_RAMP + 1) + ramps.astype(int))


def _medians(keys: Ints, tones: Floats, areas: Floats) -> tuple[Ints, Floats]:
    """The distinct keys, and the middle tone of each, by area."""
    order = np.lexsort((tones, keys))
    distinct, which = np.unique(keys, return_inverse=True)
    totals = np.bincount(which, areas)
    picked = np.searchsorted(areas[order].cumsum(), totals.cumsum() - totals / 2)
    return distinct, tones[order[picked.clip(0, len(order) - 1)]]


@dataclass(frozen=True, eq=False)
class BaseTones:
    keys: Ints  # rising
    middles: Floats  # as painted
    tones: Floats  # as drawn

    @classmethod
    def of(cls, studio: Studio) -> "BaseTones":
        keys, tones, areas, held = [np.array([-1])], [np.zeros(1)], [np.full(1, 1e-12)], list[int]()
        lookups = studio.styles.lookup.reshape(-1, LIGHT_CELLS, TINT_CELLS, TINT_CELLS)
        for piece, (model, ((row, pack, _), ramp)) in enumerate(zip(studio.models, studio.paints, strict=True)):
            if pack < 0 or ramp != NO_RAMP:
                continue
            faces = np.arange(0, len(model.triangles), len(model.triangles) // _MOST_FACES + 1)
            colours = model.albedo_at(faces, np.full((len(faces), 3), 1 / 3))
            swatches = studio.styles.table[row, swatch_at(lookups[pack], colours)]
            a, b, c = model.vertices["position"][model.triangles[faces].T] / (model.extent.max() or 1)
            numbers = 1 + (np.arange(len(model.asset.parts)) + 101 * piece) % 255  # as figure.frag gives them
            parts = model.vertices["emission"][model.triangles[faces, 0], 3].astype(int)
            keys.append(_keys(numbers[parts], swatches[:, 0]))
            tones.append(swatches[:, 1] + to_oklab(colours)[:, 0] / TONE_LIGHTNESS)
            areas.append(np.linalg.norm(np.cross(b - a, c - a), axis=1) + 1e-12)
            names = {name for hand in held_parts(model.asset) for name in hand}
            held += numbers[[bool(piece) or part.name in names for part in model.asset.parts]].tolist()
        every, tone, area = map(np.concatenate, (keys, tones, areas))
        distinct, middles = _medians(every, tone, area)
        (parts, ramps), (own_parts, own_ramps) = (np.divmod(each, NO_RAMP + 1) for each in (every, distinct))
        known, wholes = _medians(ramps, tone, area)
        whole = wholes[np.searchsorted(known, own_ramps)]
        steps = np.trunc((middles - whole) / _APART)
        # What it holds is paler than what it wears, or a steel blade would be lost against steel armour.
        worn = np.bincount(ramps, area * ~np.isin(parts, held)).argmax()
        steps[np.isin(own_parts, held) & (own_ramps == worn) & (steps >= 0)] = 2
        return cls(distinct, middles, np.floor(whole + 0.5) + steps)

    def flattened(self, found: Surfaces) -> tuple[Floats, Floats]:
        """Each texel's tone, and by how much it was painted darker than that."""
        keys = _keys(found.part, found.ramp)
        places = np.searchsorted(self.keys, keys).clip(0, len(self.keys) - 1)
        below = self.middles[places] - found.tone
        is_near = (self.keys[places] == keys) & (np.abs(below) < _GRADIENT)
        is_near &= (found.ramp != NO_RAMP) & ~found.has("mark")
        return np.where(is_near, self.tones[places], found.tone), below * is_near
