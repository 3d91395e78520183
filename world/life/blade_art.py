"""Draws the cards that grass is made of, at several sizes, so that a far blade is still a clean line of texels."""

from functools import cache

import numpy as np

from tonewright.world.arrays import Bytes, Floats
from tonewright.world.noise import generator

TUFTS = 6  # variants of grass; a flower and a seed-head follow them
CARD_SIDE = 48
_SIDES = (48, 32, 24, 16, 12, 8, 6, 4)  # shaders/lib/grass/pose.glsl picks among these by half octaves
CARD_LEVELS = len(_SIDES)
_LEAF, _PETAL, _SEED = 0, 1, 2


def _stalk(
    card: Floats, foot: float, bend: float, height: float, width: float, shade: float, base: float = 0
) -> tuple[float, float]:
    """Draws a stalk at least one texel wide, and returns its tip. Rows run up from the root."""
    side = len(card)
    up, across = (np.indices((side, side)) + 0.5) / side
    along = (up - base) / (height - base)
    middle = foot + bend * along**2
    half = np.maximum(width * np.minimum(1 - np.abs(along) ** 1.7, 0.3 + 3 * along), 1 / side) / 2
    inside = (along >= 0) & (along <= 1) & (across >= middle - half) & (across < middle + half)
    lit_side = (across < middle) & (half * side > 1)
    card[inside] = np.stack(
        [shade + 0.5 * lit_side * (along > 0.55), np.full_like(up, _LEAF), along, np.ones_like(up)], -1
    )[inside]
    return foot + bend, height


def _blob(card: Floats, centre: tuple[float, float], radii: tuple[float, float], part: int) -> None:
    side = len(card)
    up, across = np.indices((side, side)) + 0.5
    x, y = (np.floor(place * side) + 0.5 for place in centre)
    u, v = (across - x) / max(radii[0] * side, 0.6), (up - y) / max(radii[1] * side, 0.6)
    inside = u**2 + v**2 <= 1
    card[inside] = np.stack([-1.0 * (v - u < -0.45), np.full_like(u, part), np.ones_like(u), np.ones_like(u)], -1)[
        inside
    ]


def _card(variant: int, side: int) -> Floats:
    card = np.zeros((side, side, 4))
    random = generator(variant, "blade art")
    stalks = min(max(side // 4, 2), 7)
    for index in random.permutation(stalks):
        place = (index + random.uniform(0.25, 0.75)) / stalks - 0.5
        height = random.uniform(0.62, 1) * (1 - 0.9 * place**2) * (1 if variant < TUFTS else 0.55)
        base = random.uniform(0, 0.16) + 0.5 * place**2  # ragged, or the foot of the card would show as a line
        shade = random.choice([-0.5, 0, 0, 0, 0, 0, 0])
        _stalk(card, 0.5 + 0.66 * place, 0.24 * place + random.uniform(-0.08, 0.08), height, 0.13, shade, base)
    if variant == TUFTS:
        for foot, bend, height in ((0.48, -0.06, 0.88), (0.56, 0.16, 0.7))[: 2 if side > 12 else 1]:
            x, y = _stalk(card, foot, bend, height, 0, 0)
            _blob(card, (x, y), (0.085, 0.065), _PETAL)
            if side > 16:
                _blob(card, (x, y), (0.025, 0.02), _SEED)
    elif variant > TUFTS:
        for foot, bend, height in ((0.5, 0.05, 0.86), (0.42, -0.14, 0.72))[: 2 if side > 8 else 1]:
            _blob(card, _stalk(card, foot, bend, height, 0, 0), (0.035, 0.12), _SEED)
    return np.pad(card, ((0, CARD_SIDE - side), (0, CARD_SIDE - side), (0, 0)))


@cache
def blade_atlas() -> Bytes:
    """Variants across and sizes up. Red is a tone from -1 to 1, green the part, and blue the way up the stalk."""
    cards = np.vstack([np.hstack([_card(variant, side) for variant in range(TUFTS + 2)]) for side in _SIDES])
    return np.asarray(np.rint(cards * (127, 127, 255, 255) + (127, 0, 0, 0)), np.uint8)
