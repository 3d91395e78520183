"""The crypt's floors, walls and pillars, on a grid of 2 m. A wall's face is on z = 0, with its thickness behind."""

from itertools import pairwise

import numpy as np

from scripts.kit.patterns import Dice, divided, dressed_face
from scripts.kit.shapes import (
    Paint,
    Piece,
    Shape,
    Span,
    box,
    centred,
    clipped,
    joined,
    lathe,
    loft,
    panel,
    patch,
    post,
    prism,
    slab,
    strip,
)

STONE = Paint("stone", "#737c98")
SANDSTONE = Paint("sandstone", "#a39a88")
MOSS = Paint("moss", "#4d7354")
DARK = Paint("darkness", "#1e1220")

TILE = centred(2)
_HEIGHT, _THICK, _JOINT, _BLOCK = 4.08, 0.625, 0.0625, (1.0, 0.51)


def _masonry(x: Span, y: Span, seed: int = 0) -> Shape:
    face = dressed_face(STONE, x, y, _BLOCK, _JOINT * 0.82, seed)
    back = face.at(-(x[0] + x[1]) / 2).turned(180).at((x[0] + x[1]) / 2, 0, -_THICK)
    return box(STONE - 1, x, y, (-_THICK, 0)) + face + back


def _footing(x: Span, z: Span) -> Shape:
    """What shows below the floor, where the room is cut away."""
    return box(STONE - 2, x, (-0.5, 0), z)


def _flagstones(seed: int, paler: int | None = None) -> Shape:
    dice = Dice(seed)
    across, along = dice.pick((-0.25, 0.25)), dice.pick((-0.25, 0, 0.25))
    stones = [((-1.0, across), (-1.0, along)), ((across, 1.0), (-1.0, along))]
    stones += [((-1.0, -across), (along, 1.0)), ((-across, 1.0), (along, 1.0))]
    return joined(
        patch(
            STONE - (index != paler),
            clipped((x[0] + _JOINT, x[1]), (y[0] + _JOINT, y[1]), [dice.pick((0, 0.06, 0.12, 0.19)) for _ in range(4)]),
            2,
        )
        for index, (x, y) in enumerate(stones)
    )


def _floor(pattern: Shape) -> Shape:
    return _footing(TILE, TILE) + (panel(STONE - 2, TILE, TILE) + pattern).tilted(-90)


def _crack(paint: Paint, points: list[tuple[float, float]]) -> Shape:
    return joined(patch(paint, strip(start, end, 0.06), 3) for start, end in pairwise(points))


def lump(paint: Paint, size: float, seed: int) -> Shape:
    """A broken block."""
    dice = Dice(seed)
    plan = clipped(centred(size * 1.4), centred(size), [size * dice.between(0.02, 0.3) for _ in range(4)])
    rings = [[(x * scale, y, z * scale) for x, z in plan] for scale, y in ((1, -0.05), (0.9, size * 0.7))]
    return loft(paint, rings).rolled(dice.between(-12, 12)).turned(dice.between(0, 180))


def floor() -> Piece:
    return {"floor": _floor(_flagstones(1))}


def cracked_floor() -> Piece:
    crack = _crack(STONE - 2, [(-0.9, 0.7), (-0.5, 0.5), (-0.4, 0.1), (0.1, -0.2), (0.3, -0.7)])
    moss = joined(
        patch(MOSS - 1, clipped(centred(wide, x), centred(deep, y), [0.08] * 4), 4)
        for x, y, wide, deep in ((0.55, 0.7, 0.8, 0.45), (0.75, 0.45, 0.45, 0.5), (-0.1, 0.85, 0.25, 0.22))
    )
    return {"floor": _floor(_flagstones(4, paler=0) + crack + moss)}


def broken_floor() -> Piece:
    hole = patch(STONE - 2, [(-0.7, -0.3), (-0.2, -0.75), (0.55, -0.6), (0.75, 0.1), (0.2, 0.6), (-0.55, 0.4)], 3)
    heaved = slab(STONE, clipped(centred(0.8), centred(0.6), (0.05, 0.25, 0.05, 0.1)), (0, 0.1)).rolled(14).turned(25)
    shards = heaved.at(0.15, 0.06, 0.1) + lump(STONE, 0.2, 1).at(-0.4, 0, -0.2)
    return {"floor": _floor(_flagstones(7) + hole), "shards": shards}


def _trim(x: Span = TILE) -> Shape:
    cornice = box(STONE, x, (_HEIGHT - 0.26, _HEIGHT), (0, 0.12))
    coping = joined(
        box(STONE - 1, (left + 0.05, right), (_HEIGHT, _HEIGHT + (0.14, 0.08)[index % 2]), (-_THICK, 0.06))
        for index, (left, right) in enumerate(divided(x, 1))
    )
    return cornice + coping + _footing(x, (-_THICK, 0))


def _skirting() -> Shape:
    return joined(box(STONE, (left + 0.05, right), (0, 0.4), (0, 0.12)) for left, right in divided(TILE, 1))


def wall() -> Piece:
    return {"wall": _masonry(TILE, (0, _HEIGHT)), "trim": _trim() + _skirting()}


def low_wall() -> Piece:
    """For the sides that are cut away."""
    coping = joined(
        box(STONE - 1, (left + 0.04, right), (0, top), (-_THICK, 0))
        for (left, right), top in zip(divided(TILE, 1), (0.36, 0.3), strict=True)
    )
    return {"wall": _masonry(TILE, (-0.5, 0)) + coping}


def low_corner() -> Piece:
    return {"pier": post(STONE - 1, 0.8, (-0.5, 0.42)) + lathe(STONE, [(0.46, 0.42), (0.46, 0.56), (0.3, 0.68)], 4)}


def ruined_wall() -> Piece:
    """It steps down toward +x, from a whole wall to a low one."""
    courses = zip(divided((0, _HEIGHT), 0.51), (1, 0.9, 0.45, 0.55, 0, -0.15, -0.5, -0.6), strict=False)
    steps = joined(_masonry((-1, end), y, row) for row, (y, end) in enumerate(courses))
    return {"wall": steps + _footing(TILE, (-_THICK, 0))}


def corner() -> Piece:
    """A pier, for where walls meet or to break a long one."""
    drums = joined(post(STONE + index % 2, 0.8, y) for index, y in enumerate(divided((0, _HEIGHT), 0.51)))
    cap = lathe(STONE, [(0.56, _HEIGHT - 0.26), (0.56, _HEIGHT + 0.24), (0.34, _HEIGHT + 0.42)], 4)
    return {"pier": drums + post(STONE, 1, (-0.5, 0.5)) + cap}


def _opening(width: float, y: Span, span: Span) -> tuple[Shape, Shape]:
    """A wall with a round-headed hole through it, and the stones that frame the hole."""
    radius, spring = width / 2, y[1] - width / 2
    head = np.ceil(y[1] / 0.51) * 0.51
    walls = _masonry((span[0], -radius), (0, head)) + _masonry((radius, span[1]), (0, head), 1)
    walls += _masonry(span, (head, _HEIGHT)) + (_masonry(centred(width), (0, y[0])) if y[0] else Shape())
    frame = Shape()
    for index, angles in enumerate(divided((0, np.pi), np.pi / 7)):
        inner, outer = ([(r * np.cos(a), spring + r * np.sin(a)) for a in angles] for r in (radius, radius + 0.3))
        frame += prism(SANDSTONE - index % 2, [*inner, *outer[::-1]], (-0.2, 0.14 if index == 3 else 0.08))
        walls += prism(STONE - 1, [*inner, (inner[1][0], head), (inner[0][0], head)], (-_THICK, 0))
    for index, course in enumerate(divided((y[0], spring), 0.45)):
        for side in (-1, 1):
            frame += box(SANDSTONE - 1 + index % 2, centred(0.3, side * (radius + 0.14)), course, (-0.2, 0.08))
    return walls, frame


def arch() -> Piece:
    """Four metres wide, with a raised gate and darkness beyond."""
    walls, frame = _opening(2, (0, 3.05), centred(4))
    bars = joined(box(STONE - 2, centred(0.09, x), (1.75, 3.05), (-0.36, -0.28)) for x in np.linspace(-0.75, 0.75, 5))
    bars += joined(box(STONE - 2, TILE, centred(0.09, y), (-0.36, -0.28)) for y in (2.05, 2.55))
    beyond = box(DARK, TILE, (0, 3.06), (-_THICK - 0.02, -_THICK + 0.02))
    return {"wall": walls, "trim": frame + _trim(centred(4)), "gate": bars, "darkness": beyond}


def niche() -> Piece:
    walls, frame = _opening(1.1, (1.02, 2.8), TILE)
    back = box(STONE - 2, centred(1.1), (1, 3.06), (-_THICK, -0.45))
    sill = box(SANDSTONE, centred(1.8), (0.86, 1.03), (-0.45, 0.28))
    return {"wall": walls + back, "trim": frame + sill + _trim() + _skirting()}


def stairs() -> Piece:
    """Two metres wide, rising 0.6 m toward -z over the last metre of its tile."""
    return {
        "steps": joined(
            box(SANDSTONE - 1, (left + 0.03, right), (0, 0.2 * (step + 1)), (-1, -step / 3))
            for step in range(3)
            for left, right in pairwise((-1, (0.3, -0.35, 0.1)[step], 1))
        )
    }


def dais() -> Piece:
    """Four metres square, and as high as the stairs."""
    sides = dressed_face(SANDSTONE - 1, centred(3.8), (0, 0.42), (0.95, 0.42), 0.05).at(z=1.9).around(4)
    top = panel(SANDSTONE - 2, centred(3.5), centred(3.5)) + dressed_face(
        SANDSTONE - 1, centred(3.44), centred(3.44), (1.15, 0.86), _JOINT
    ).at(z=0.01)
    rim = post(SANDSTONE - 1, 4, (0.42, 0.58))
    return {"dais": post(SANDSTONE - 2, 3.8, (0, 0.42)) + sides + rim + top.tilted(-90).at(y=0.58)}


def _shaft(top: float) -> Shape:
    base = post(SANDSTONE - 1, 1.1, (0, 0.3)) + lathe(SANDSTONE, [(0.52, 0.3), (0.52, 0.42), (0.38, 0.58)])
    drums = joined(lathe(SANDSTONE, [(0.36, low + 0.05), (0.36, high)]) for low, high in divided((0.5, top), 0.7))
    return base + lathe(SANDSTONE - 2, [(0.35, 0.5), (0.35, top - 0.01)]) + drums


def pillar() -> Piece:
    capital = lathe(SANDSTONE, [(0.42, 3.2), (0.38, 3.32), (0.55, 3.62)]) + post(SANDSTONE, 1.15, (3.62, 3.88))
    return {"shaft": _shaft(3.25), "capital": capital + post(SANDSTONE - 1, 0.75, (3.88, 4.08))}


def broken_pillar() -> Piece:
    ring = [(0.39 * np.sin(angle), 0.39 * np.cos(angle)) for angle in (np.arange(8) + 0.5) * np.pi / 4]
    stump = loft(SANDSTONE, [[(x, 1.2, z) for x, z in ring], [(x, 1.55 - 0.6 * x - 0.2 * z, z) for x, z in ring]])
    drum = lathe(SANDSTONE, [(0.36, -0.4), (0.36, 0.4)]) + lathe(SANDSTONE - 2, [(0.1, -0.41), (0.1, 0.41)], 4)
    fallen = drum.rolled(90).turned(-20).at(1.35, 0.36, 0.3) + lump(SANDSTONE, 0.26, 2).at(0.7, 0, 0.95)
    return {"shaft": _shaft(1.2) + stump, "fallen": fallen}


def rubble() -> Piece:
    stones = ((0, 0, 0, 0.55), (0.6, 0, 0.3, 0.38), (-0.5, 0, 0.35, 0.3), (0.15, 0.3, 0.05, 0.34), (0.1, 0, 0.75, 0.18))
    return {
        "rubble": joined(lump(STONE + seed % 2, size, seed).at(x, y, z) for seed, (x, y, z, size) in enumerate(stones))
    }
