"""The one tone that each material of each part is painted in.

Kits paint soft gradients on their models. Banded light on top of those gives a material six or seven muddy tones.
"""

from dataclasses import dataclass

import numpy as np

from tonewright.render.figures.drawing import Studio
from tonewright.render.figures.surfaces import Surfaces
from tonewright.world.arrays import Floats, Ints
from tonewright.world.colour.ramps import NO_RAMP
from tonewright.world.colour.spaces import to_oklab
from tonewright.world.colour.swatches import LIGHT_CELLS, TINT_CELLS, TONE_LIGHTNESS, swatch_at

_LIGHTER = 0.2  # the share of a material that is lighter than its base; the rest is mostly painted shade
_GRADIENT = 1.3  # tones; what differs from the base by more is a pattern, and stays
_MOST_FACES = 20_000


def _keys(parts: Ints, ramps: Ints) -> Ints:
    return np.asarray(parts.astype(int) * (NO_RAMP + 1) + ramps.astype(int))


@dataclass(frozen=True, eq=False)
class BaseTones:
    keys: Ints  # rising
    tones: Floats

    @classmethod
    def of(cls, studio: Studio) -> "BaseTones":
        keys, tones, areas = [np.array([-1])], [np.zeros(1)], [np.ones(1)]
        lookups = studio.styles.lookup.reshape(-1, LIGHT_CELLS, TINT_CELLS, TINT_CELLS)
        for piece, (model, ((row, pack, _), ramp)) in enumerate(zip(studio.models, studio.paints, strict=True)):
            if pack < 0 or ramp != NO_RAMP:
                continue
            faces = np.arange(0, len(model.triangles), len(model.triangles) // _MOST_FACES + 1)
            colours = model.albedo_at(faces, np.full((len(faces), 3), 1 / 3))
            swatches = studio.styles.table[row, swatch_at(lookups[pack], colours)]
            a, b, c = model.vertices["position"][model.triangles[faces].T] / (model.extent.max() or 1)
            parts = model.vertices["emission"][model.triangles[faces, 0], 3].astype(int)
            keys.append(_keys(1 + (parts + 101 * piece) % 255, swatches[:, 0]))  # as figure.frag numbers them
            tones.append(swatches[:, 1] + to_oklab(colours)[:, 0] / TONE_LIGHTNESS)
            areas.append(np.linalg.norm(np.cross(b - a, c - a), axis=1) + 1e-12)
        every, tone, area = map(np.concatenate, (keys, tones, areas))
        order = np.lexsort((tone, every))
        distinct, which = np.unique(every, return_inverse=True)
        totals = np.bincount(which, area)
        picked = np.searchsorted(area[order].cumsum(), totals.cumsum() - totals * _LIGHTER).clip(0, len(order) - 1)
        return cls(distinct, tone[order[picked]])

    def flattened(self, found: Surfaces) -> Floats:
        keys = _keys(found.part, found.ramp)
        places = np.searchsorted(self.keys, keys).clip(0, len(self.keys) - 1)
        is_near = (self.keys[places] == keys) & (np.abs(self.tones[places] - found.tone) < _GRADIENT)
        return np.where(is_near & (found.ramp != NO_RAMP) & ~found.has("mark"), self.tones[places], found.tone)
