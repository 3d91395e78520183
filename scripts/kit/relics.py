"""What lies and burns in the crypt. A piece for a wall has its back on z = 0, and its origin on the floor."""

from scripts.kit.crypt import DARK, SANDSTONE, STONE
from scripts.kit.shapes import (
    Paint,
    Piece,
    Shape,
    arched,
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
)

BONE = Paint("bone", "#e8d9a8")
CLOTH = Paint("cloth", "#962f48")
CLAY = Paint("clay", "#a86848")
IRON = STONE - 2
FLAME = Paint("flame", "#e89400", "#ff7030")
FLAME_HEART, COALS = FLAME.glowing("flame heart", "#ffffb8"), FLAME.glowing("coals", "#ff0000")
COLD = Paint("crystal", "#008c9c", "#48b4d0")
COLD_HEART = COLD.glowing("crystal tip", "#dce8e0")
COLD_SIDE, COLD_DEEP = COLD.glowing("crystal side", "#2c74b0"), COLD.glowing("crystal shade", "#200890")


def _flame(size: float) -> Shape:
    """The pale heart is wider low down, so that it shows from every side."""
    tongue = lathe(FLAME, [(0.16, 0), (0.26, 0.3), (0.15, 0.62), (0, 1.1)], 6)
    licks = tongue.scaled(0.5, 0.65, 0.5).rolled(-16).at(0.14, 0.1).around(3)
    heart = lathe(FLAME_HEART, [(0.17, 0.02), (0.3, 0.24), (0.2, 0.48), (0, 0.6)], 6)
    return (tongue + licks + heart).scaled(size, size, size)


def wall_torch() -> Piece:
    plate = box(IRON, centred(0.2), (1.75, 2.25), (0, 0.06)) + box(IRON, centred(0.1), (2, 2.1), (0, 0.36))
    stick = lathe(CLAY - 1, [(0.04, 1.7), (0.07, 2.3)], 4) + lathe(IRON, [(0.08, 2.22), (0.16, 2.42)], 6)
    return {"bracket": plate + stick.at(z=0.36), "flame": _flame(0.66).at(0, 2.4, 0.36)}


def brazier() -> Piece:
    legs = post(IRON, 0.1, (0, 0.8)).rolled(16).at(0.38).around(3)
    bowl = lathe(IRON + 1, [(0.2, 0.62), (0.44, 0.85), (0.48, 1)]) + post(IRON, 0.09, (0.9, 1.18)).at(0.46).around(6)
    coals = lathe(COALS, [(0.39, 0.98), (0.3, 1.06)])
    return {"bowl": legs + bowl, "coals": coals, "flame": _flame(0.8).at(y=1.02)}


def candles() -> Piece:
    places = ((0, 0, 0.5), (0.24, 0.08, 0.3), (-0.14, 0.22, 0.2))
    wax = joined(post(BONE, 0.11, (0, height)).at(x, 0, z) for x, z, height in places)
    tip = post(FLAME_HEART, 0.07, (0.03, 0.15)) + lathe(FLAME, [(0.035, 0.15), (0.01, 0.3)], 4)
    puddle = slab(BONE - 1, circle(0.24), (0, 0.04)).at(0.04, 0, 0.1)
    return {"wax": wax + puddle, "flame": joined(tip.at(x, height, z) for x, z, height in places)}


def urn() -> Piece:
    body = lathe(CLAY, [(0.2, 0), (0.16, 0.08), (0.34, 0.45), (0.33, 0.62), (0.15, 0.8), (0.22, 0.94)], 10)
    band = lathe(CLAY - 2, [(0.348, 0.48), (0.343, 0.58)], 10)
    return {"urn": body + band + lathe(DARK, [(0.14, 0.9), (0.14, 0.945)], 10)}


def _skull() -> Shape:
    head = loft(
        BONE,
        [
            [(x * scale, y, z * scale) for x, z in clipped(centred(0.38), centred(0.38), [0.05] * 4)]
            for scale, y in ((1, 0.1), (1, 0.32), (0.65, 0.41))
        ],
    )
    eyes = joined(panel(DARK, centred(0.1, x), (0.15, 0.26)) for x in centred(0.18)).at(z=0.19)
    return head + eyes + box(BONE - 1, centred(0.22), (0, 0.1), (-0.05, 0.19))


def skull() -> Piece:
    return {"skull": _skull()}


def bones() -> Piece:
    bone = box(BONE, centred(0.6), (0, 0.08), centred(0.07)) + box(
        BONE, centred(0.1, 0.3), (0, 0.1), centred(0.16)
    ).around(2)
    ribs = joined(box(BONE, centred(0.06, 0.16 * rib), (0, 0.14), centred(0.5 - 0.07 * rib)) for rib in range(4)) + box(
        BONE - 1, (-0.2, 0.8), (0, 0.08), centred(0.08)
    )
    limbs = bone.turned(25).at(0.95, 0, -0.25) + bone.turned(-35).at(0.9, 0, 0.3) + bone.turned(60).at(-0.1, 0, 0.6)
    return {"bones": ribs.at(-0.2) + limbs, "skull": _skull().turned(40).at(-0.65)}


def banner() -> Piece:
    cloth = prism(CLOTH, [(-0.5, 3.5), (-0.5, 1.7), (0, 1.25), (0.5, 1.7), (0.5, 3.5)], (0.14, 0.18))
    folds = joined(panel(CLOTH - 1, x, (1.7, 3.5)) for x in ((-0.5, -0.38), (0.38, 0.5)))
    folds += panel(CLOTH - 1, centred(1), (3.3, 3.5))
    moon = patch(BONE - 1, circle(0.28, 10), 2) + patch(CLOTH, circle(0.22, 10), 3).at(0.1, 0.1)
    rod = box(CLAY, centred(1.35), (3.48, 3.58), (0, 0.22))
    return {"cloth": cloth + (folds + moon.at(y=2.5)).at(z=0.18), "rod": rod}


def _chest() -> Shape:
    arcade = patch(SANDSTONE - 2, arched(0.36, (0.26, 0.72)))
    sides = joined(arcade.at(x, 0, 0.55) for x in (-0.84, -0.28, 0.28, 0.84)).turned(90)
    ends = joined(arcade.at(x, 0, 1.2) for x in (-0.26, 0.26))
    body = box(SANDSTONE, centred(1.1), (0.16, 0.85), centred(2.4)) + (sides + ends).around(2)
    return body + box(SANDSTONE - 1, centred(1.3), (0, 0.16), centred(2.6))


def _lid() -> Shape:
    """With a knight in effigy, whose head is toward -z."""
    marble = SANDSTONE + 1
    body = loft(
        marble,
        [
            [(-half, 0.16, z), (half, 0.16, z), (half * 0.6, top, z), (-half * 0.6, top, z)]
            for half, top, z in ((0.36, 0.38, -0.55), (0.27, 0.36, 0.1), (0.18, 0.28, 0.95))
        ],
    )
    head = lathe(marble, [(0.14, 0.2), (0.18, 0.34), (0.1, 0.48)]).at(z=-0.78)
    sword = box(IRON, centred(0.08), (0.3, 0.4), (-0.4, 0.7)) + box(
        IRON, centred(0.38), (0.3, 0.41), centred(0.08, -0.2)
    )
    feet = box(marble, centred(0.34), (0.16, 0.44), (0.92, 1.06))
    return box(SANDSTONE, centred(1.3), (0, 0.16), centred(2.6)) + body + head + sword + feet


def sarcophagus() -> Piece:
    return {"chest": _chest(), "lid": _lid().at(y=0.85)}


def open_sarcophagus() -> Piece:
    hollow = box(DARK, centred(0.8), (0.8, 0.86), centred(2.1))
    return {"chest": _chest() + hollow, "lid": _lid().turned(62).at(0.1, 0.86, 0.75)}


def _shard(radius: float, height: float) -> Shape:
    """Each facet has its own paint, since what glows takes no shading."""
    facets = Shape()
    for side, (low, high) in enumerate([(COLD, COLD_HEART), (COLD_DEEP, COLD), (COLD_SIDE, COLD)] * 2):
        ring = circle(radius, 6)
        (x0, z0), (x1, z1), shoulder = ring[side - 1], ring[side], height * 0.72
        waist = [(0.0, shoulder, 0.0), (x0, shoulder, z0), (x1, shoulder, z1)]
        facets += loft(low, [[(x * 0.6, 0.0, z * 0.6) for x, _, z in waist], waist])
        facets += loft(high, [waist, [(0.0, height, 0.0)] * 3])
    return facets


def crystal() -> Piece:
    stand = post(STONE, 1.2, (0, 0.2)) + lathe(
        STONE + 1, [(0.5, 0.2), (0.36, 0.4), (0.36, 0.7), (0.62, 0.95), (0.62, 1.1)]
    )
    shards = _shard(0.32, 1.9) + joined(
        _shard(0.17, height).rolled(-lean).at(0.2).turned(turn)
        for height, lean, turn in ((1.1, 26, 40), (0.85, 32, 215), (0.7, 44, 345), (0.8, 28, 130))
    )
    return {"stand": stand, "crystal": shards.at(y=1.05)}
