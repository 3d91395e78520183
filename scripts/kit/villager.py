"""A villager, about twenty texels tall: a large head, and a pale smock that shows against the square at dusk."""

import numpy as np

from scripts.kit.carpentry import FRAME, PLASTER, SLATE, TILE, TIMBER, lantern
from scripts.kit.rigging import Animated, Bone, Clip, Keys, about
from scripts.kit.shapes import Piece, Shape, box, centred, clipped, lathe, loft, panel, slab
from tonewright.world.arrays import Floats
from tonewright.world.assets.transforms import quaternion_product

PACE = 1.0  # metres a second
_WALK_SECONDS, _PLANTED = 1.2, 0.5  # a foot is down for that share of the time
_HIP, _KNEE, _ANKLE, _SHOULDER, _ELBOW, _WRIST, _NECK = 0.84, 0.5, 0.16, 1.36, 1.1, 0.88, 1.46
_LEGS_APART, _ARMS_APART = 0.14, 0.36  # from the middle
_SIDES = {"L": 1, "R": -1}
_SKIN = TIMBER + 2


def _bones() -> dict[str, Bone]:
    bones = {
        "hips": Bone(None, (0, _HIP, 0)),
        "chest": Bone("hips", (0, 1.0, 0)),
        "head": Bone("chest", (0, _NECK, 0)),
    }
    for side, sign in _SIDES.items():
        for parent, x, limb in (
            ("hips", _LEGS_APART, {"thigh": _HIP, "shin": _KNEE, "foot": _ANKLE}),
            ("chest", _ARMS_APART, {"arm": _SHOULDER, "forearm": _ELBOW, "hand": _WRIST}),
        ):
            names = [f"{name}.{side}" for name in limb]
            for name, above, y in zip(names, [parent, *names], limb.values(), strict=False):
                bones[name] = Bone(above, (sign * x, y, 0))
    return bones


def _head() -> Shape:
    """Its face is flat and wide, so that both eyes stay clear of the outline."""
    rings = ((_NECK - 0.06, 0.5, 0.4), (_NECK + 0.04, 0.68, 0.52), (1.88, 0.68, 0.52))
    face = loft(
        _SKIN, [[(x, y, z) for x, z in clipped(centred(wide), centred(deep), [0.1] * 4)] for y, wide, deep in rings]
    )
    hair = slab(FRAME, clipped(centred(0.72), (-0.3, 0), (0.12, 0.12, 0, 0)), (1.52, 1.88))
    eye = panel(FRAME - 2, centred(0.09), (1.56, 1.73)).at(z=0.26)
    cap = lathe(TILE, [(0.36, 1.84), (0.36, 1.93), (0.22, 2.04), (0.08, 2.07)]).scaled(1, 1, 0.85).at(z=-0.03)
    return face + hair + eye.at(x=0.125) + eye.at(x=-0.125) + cap


def _body() -> Shape:
    tunic = lathe(PLASTER, [(0.33, 0.72), (0.26, 0.96), (0.28, 1.06), (0.3, 1.36), (0.18, _NECK)])
    scarf = lathe(TILE, [(0.315, 1.3), (0.315, 1.37), (0.2, _NECK)])
    return (tunic + scarf + lathe(FRAME - 1, [(0.285, 0.92), (0.285, 1.02)])).scaled(1, 1, 0.78)


def _arm() -> Shape:
    sleeve = lathe(PLASTER, [(0.085, _ELBOW - 0.06), (0.1, _ELBOW), (0.105, _SHOULDER), (0.05, _SHOULDER + 0.08)], 6)
    return sleeve + lathe(_SKIN, [(0.06, 0.76), (0.09, 0.82), (0.075, _WRIST + 0.06), (0.075, _ELBOW - 0.06)], 6)


def _leg() -> Shape:
    hose = lathe(SLATE, [(0.09, 0.36), (0.1, _KNEE), (0.11, _KNEE + 0.06), (0.115, _HIP)], 6)
    boot = lathe(FRAME - 1, [(0.1, 0.1), (0.1, 0.22), (0.11, 0.36)], 6)
    return hose + boot + box(FRAME - 1, centred(0.2), (0, 0.11), (-0.11, 0.22))


def _stepping(side: str, hips: Floats, ahead: Floats, raised: Floats, tipped: Floats) -> Keys:
    """Bends a leg so that its ankle is just there, under hips of that height."""
    down = hips - _ANKLE - raised
    lean = np.degrees(np.arctan2(ahead, down))
    bend = np.degrees(np.arccos(np.minimum(np.hypot(ahead, down) / (_HIP - _ANKLE), 1)))  # its halves are equal
    angles = {"thigh": -lean - bend, "shin": 2 * bend, "foot": lean - bend + tipped}
    return {(f"{bone}.{side}", "rotation"): about(0, angle) for bone, angle in angles.items()}


def _swinging(side: str, forward: Floats, bend: Floats) -> Keys:
    return {
        (f"arm.{side}", "rotation"): quaternion_product(about(0, -forward), about(2, 7 * _SIDES[side])),
        (f"forearm.{side}", "rotation"): about(0, -bend),
        (f"hand.{side}", "rotation"): about(0, 0.85 * (forward + bend)),  # so that what it carries hangs down
    }


def _walk(phase: Floats) -> Keys:
    """In place: a planted foot slides back at just `PACE`."""
    step, wave = PACE * _WALK_SECONDS * _PLANTED, np.cos(2 * np.pi * phase)
    hips = _HIP - 0.012 - 0.07 * wave**2
    keys = {
        ("hips", "translation"): np.outer(hips, (0, 1, 0)),
        ("chest", "rotation"): quaternion_product(about(1, 6 * wave), about(0, 3)),
        ("head", "rotation"): quaternion_product(about(1, -6 * wave), about(0, -9)),
    }
    for side, sign in _SIDES.items():
        own = (phase + (sign < 0) / 2) % 1
        swing = np.maximum(own - _PLANTED, 0) / (1 - _PLANTED)
        ahead = step * (0.5 - np.minimum(own / _PLANTED, 1) + (1 - np.cos(np.pi * swing)) / 2)
        arc = np.sin(np.pi * swing)
        keys |= _stepping(side, hips, ahead, 0.15 * arc, 45 * arc * (0.6 - swing))
        keys |= _swinging(side, -34 * sign * wave, 22 - 14 * sign * wave)
    return keys


def _idle(phase: Floats) -> Keys:
    """Two breaths, and a look to each side."""
    breath, still = (1 - np.cos(4 * np.pi * phase)) / 2, np.zeros(len(phase))
    hips, look = _HIP - 0.005 - 0.045 * breath, 35 * (1.8 * np.sin(2 * np.pi * phase) ** 3).clip(-1, 1)
    keys = {
        ("hips", "translation"): np.outer(hips, (0, 1, 0)),
        ("chest", "rotation"): about(1, look / 5),
        ("head", "rotation"): quaternion_product(about(1, look), about(0, -6)),
    }
    for side in _SIDES:
        keys |= _stepping(side, hips, still, still, still) | _swinging(side, -3 * breath, 10 + 8 * breath)
    return keys


def villager() -> Animated:
    parts: Piece = {"face": _head(), "tunic": _body()}
    chains: dict[str, tuple[str, ...]] = {"face": ("head",), "tunic": ("chest", "hips")}
    for side, sign in _SIDES.items():
        parts |= {f"sleeve.{side}": _arm().at(x=sign * _ARMS_APART), f"leg.{side}": _leg().at(x=sign * _LEGS_APART)}
        chains[f"sleeve.{side}"] = f"arm.{side}", f"forearm.{side}", f"hand.{side}"
        chains[f"leg.{side}"] = f"thigh.{side}", f"shin.{side}", f"foot.{side}"
    return Animated(parts, {"Idle": Clip(5, 40, _idle), "Walk": Clip(_WALK_SECONDS, 36, _walk)}, _bones(), chains)


def hand_lantern() -> Piece:
    """It hangs from the origin, to be attached to a hand."""
    return {"lantern": lantern().scaled(0.65, 0.5, 0.65)}
