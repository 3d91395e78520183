"""What stands about the village: on the square, in the yards and on the water."""

from math import hypot

from scripts.kit.carpentry import FRAME, GREEN, PLASTER, SLATE, STONE, TILE, TIMBER, lantern, roof
from scripts.kit.patterns import Dice, boards, bond, divided, rubble_block, rubble_face
from scripts.kit.shapes import (
    Paint,
    Piece,
    Shape,
    box,
    centred,
    circle,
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


def well() -> Piece:
    wall = lathe(STONE, [(0.95, 0), (0.95, 0.77)]) + rubble_face(STONE, centred(0.78), (0, 0.77)).at(z=0.95).around(8)
    wall += lathe(STONE + 1, [(1.05, 0.77), (1.05, 0.95)]) + lathe(SLATE - 2, [(0.7, 0.9), (0.7, 0.96)])
    frame = post(FRAME, 0.22, (0.9, 2.7)).at(0.9).around(2) + box(TIMBER, centred(2.3), (1.8, 2), centred(0.2))
    bucket = post(PLASTER - 1, 0.1, (1.4, 1.9)) + lathe(TIMBER + 1, [(0.16, 1.1), (0.22, 1.45)])
    return {"walls": wall, "frame": frame + bucket, "roof": roof(TILE, 1.9, 1.4, 0.7, 0.22).at(y=2.5)}


def _stall(stripe: Paint, goods: tuple[Paint, ...]) -> Piece:
    frame = joined(post(FRAME, 0.18, (0, top)).at(x, 0, z) for x in (-1.4, 1.4) for z, top in ((-0.9, 2.8), (0.9, 2.2)))
    frame += box(TIMBER, centred(2.8), (0, 0.85), (0.2, 1.2)) + boards(TIMBER + 1, centred(2.8), (0, 0.8)).at(z=1.2)
    awning = Shape()
    for index, x in enumerate(divided(centred(3.3), 0.472)):
        paint = PLASTER if index % 2 else stripe
        awning += box(paint, x, (0, 0.06), (-2.1, 0)).tilted(18).at(0, 2.2, 1)
        awning += prism(paint, clipped(x, (1.95, 2.25), (0.12, 0.12, 0, 0)), (0.98, 1.03))
    heaps = joined(
        lathe(paint, [(0.36, 0.85), (0.34, 1.02), (0.14, 1.2)], 6).at(x, 0, 0.8)
        for paint, x in zip(goods, (-0.9, 0, 0.9), strict=True)
    )
    return {"frame": frame, "awning": awning, "goods": heaps}


def fruit_stall() -> Piece:
    return _stall(TILE, (GREEN + 1, TILE + 1, PLASTER))


def fish_stall() -> Piece:
    return _stall(SLATE, (SLATE + 2, STONE + 2, SLATE + 1))


def jetty() -> Piece:
    """Two metres of it, along z. The deck is at y = 0, and the piles go down from there."""
    planks = joined(panel(TIMBER + 1, centred(2), (near + 0.118, far)) for near, far in divided(centred(2), 0.5))
    deck = box(TIMBER, centred(2), (-0.2, 0), centred(2)) + planks.tilted(-90)
    pile = post(FRAME, 0.26, (-2.5, 0.4)) + post(TIMBER + 1, 0.26, (0.4, 0.42))
    return {"deck": deck, "piles": pile.at(-1.1, 0, 0.87) + pile.at(1.1, 0, 0.87)}


def _quay_wall(length: float) -> Shape:
    """Darker than what lies on it, so that the edge reads even in full sun."""
    return rubble_block(STONE - 1, length, (-1.9, 0.015), 2)


def quay() -> Piece:
    """Four metres of wall, whose top is at y = 0."""
    coping = joined(
        box(STONE + 1, (left + 0.1, right), (-0.1, 0.1), (0.1, 1.05)) for left, right in divided(centred(4), 1.3)
    )
    flags = joined(panel(STONE, (left + 0.118, right), (0.02, 0.88)) for left, right in divided(centred(4), 1))
    return {"walls": _quay_wall(4) + flags.tilted(-90).at(y=0.015), "coping": coping}


def quay_corner() -> Piece:
    """Two metres square, for where a quay turns outward. It has a bollard."""
    coping = box(STONE + 1, (-0.9, 1.05), (-0.1, 0.1), (0.1, 1.05)) + box(STONE + 1, (0.1, 1.05), (-0.1, 0.1), (-1, 0))
    bollard = lathe(FRAME - 1, [(0.2, 0.1), (0.16, 0.5), (0.25, 0.55), (0.2, 0.72)]).at(0.5, 0, 0.5)
    return {"walls": _quay_wall(2), "coping": coping, "bollard": bollard}


def _hull() -> Shape:
    plan = [(-1.8, -0.4), (-0.6, -0.72), (0.8, -0.64), (2, 0), (0.8, 0.64), (-0.6, 0.72), (-1.8, 0.4)]

    def ring(scale: float, y: float) -> list[tuple[float, float, float]]:
        return [(x * (0.6 + 0.4 * scale), y, z * scale) for x, z in plan]

    hull = loft(TIMBER, [ring(0.6, -0.1), ring(0.9, 0.25)]) + loft(TILE, [ring(0.9, 0.25), ring(1, 0.42)])
    hull += loft(FRAME - 1, [ring(0.8, 0.4), ring(0.8, 0.43)])
    hull += joined(
        slab(TIMBER + 1, strip(start, end, 0.16), (0.42, 0.52))
        for start, end in zip(plan, [*plan[1:], plan[0]], strict=True)
    )
    return hull + joined(box(TIMBER + 1, centred(0.34, x), (0.42, 0.47), centred(1.2)) for x in (-0.8, 0.5))


def boat() -> Piece:
    oar = box(TIMBER + 1, centred(0.12), centred(0.1), (0, 1.7)) + box(TIMBER + 1, centred(0.3), centred(0.1), (1.3, 2))
    return {"hull": _hull(), "oar": oar.tilted(18).turned(-25).at(0, 0.68, 0.2)}


def sailing_boat() -> Piece:
    mast = post(FRAME, 0.16, (0.4, 5)).at(0.7) + box(FRAME, (-2, 0.7), (1.1, 1.24), centred(0.14))
    sail = prism(PLASTER, [(-1.9, 1.25), (0.6, 1.25), (0.6, 4.7), (-0.7, 3.5)], centred(0.06))
    sail += prism(TILE, [(-1.63, 1.75), (0.6, 1.75), (0.6, 2.2), (-1.39, 2.2)], centred(0.08))
    pennant = prism(TILE, [(0.6, 4.7), (0.6, 5.05), (-0.3, 4.85)], centred(0.06))
    return {"hull": _hull().scaled(1.25, 1.2, 1.2), "mast": mast + pennant, "sail": sail}


def lantern_post() -> Piece:
    pole = (
        post(STONE, 0.42, (0, 0.4)) + post(FRAME, 0.17, (0.4, 3.3)) + box(FRAME, (0, 0.8), (3.05, 3.2), centred(0.14))
    )
    return {"post": pole, "lantern": lantern().at(0.7, 3.1)}


def fence() -> Piece:
    posts = joined(post(TIMBER, 0.18, (0, top)).at(x) for x, top in ((-1, 1.05), (0, 0.95)))
    return {"fence": posts + joined(box(TIMBER + 1, centred(2), centred(0.15, y), centred(0.1)) for y in (0.35, 0.75))}


def barrel() -> Piece:
    staves = lathe(TIMBER + 1, [(0.33, 0), (0.42, 0.35), (0.42, 0.65), (0.33, 1)])
    hoops = joined(lathe(FRAME - 1, [(0.42, y), (0.42, y + 0.1)]) for y in (0.2, 0.7))
    return {"barrel": staves + hoops + lathe(TIMBER, [(0.24, 0.9), (0.24, 1.01)])}


def crate() -> Piece:
    side = panel(TIMBER, centred(0.62), (0.14, 0.76)) + patch(TIMBER + 1, strip((-0.33, 0.12), (0.33, 0.78), 0.14), 2)
    lid = panel(TIMBER, centred(0.62), centred(0.62)).tilted(-90).at(y=0.9)
    return {"crate": post(TIMBER + 1, 0.9, (0, 0.9)) + side.at(z=0.45).around(4) + lid}


def _sack() -> Shape:
    return lathe(PLASTER - 1, [(0.26, 0), (0.36, 0.2), (0.3, 0.55), (0.1, 0.7), (0.18, 0.85)], 6)


def sacks() -> Piece:
    return {"sacks": _sack().at(-0.35) + _sack().rolled(-12).at(0.3, 0, -0.2) + _sack().tilted(80).at(0.2, 0.3, 0.2)}


def cart() -> Piece:
    bed = box(TIMBER, centred(2.2), (0.65, 1.2), centred(1.3)) + box(FRAME, centred(2), (1, 1.21), centred(1.06))
    bed += joined(box(TIMBER + 1, (1, 2.6), (0.66, 0.8), centred(0.14, z)) for z in centred(1.1))
    rim = circle(0.55, 10)
    wheel = joined(
        prism(FRAME - 1, strip(start, end, 0.15), centred(0.14))
        for start, end in zip(rim, [*rim[1:], rim[0]], strict=True)
    )
    wheel += joined(box(TIMBER + 1, centred(1), centred(0.12), centred(0.1)).rolled(60 * spoke) for spoke in range(3))
    load = joined(_sack().rolled(lean).at(x, 1, z) for x, z, lean in ((-0.6, 0.2, 10), (0, -0.2, 0), (0.55, 0.15, -20)))
    return {"bed": bed, "wheels": wheel.at(0, 0.62, 0.78).around(2), "load": load}


def bench() -> Piece:
    legs = box(FRAME, centred(0.18, 0.65), (0, 0.4), centred(0.4)).around(2)
    return {"bench": legs + box(TIMBER + 1, centred(1.8), (0.4, 0.54), centred(0.5))}


def _setts(seed: int, is_worn: bool) -> Shape:
    dice, shape = Dice(seed), Shape()
    for x, y in bond(centred(4), centred(4), (0.9, 0.667), dice):
        tone = dice.pick((0, 0, 0, 0, 0, 0, 0, 1))
        cuts = [dice.pick((0, 0.12, 0.18)) for _ in range(4)] if x[1] - x[0] > 0.55 else [0.0] * 4
        if not is_worn or hypot(sum(x), sum(y)) / 2 < dice.between(0.2, 2.6):
            shape += patch(STONE + tone, clipped((x[0] + 0.118, x[1]), (y[0] + 0.118, y[1]), cuts), 2)
    return shape


def paving() -> Piece:
    return {"paving": (panel(STONE - 1, centred(4), centred(4)) + _setts(0, False)).tilted(-90).at(y=0.02)}


def worn_paving() -> Piece:
    """Loose stones with the ground between them, for paths and the edge of a square."""
    return {"paving": _setts(1, True).tilted(-90).at(y=0.01)}
