"""Where the demo's hero begins."""

import numpy as np

from tonewright.render.camera import Framing
from tonewright.world.arrays import Floats, Mask
from tonewright.world.scene.build import Scene

_REACH = 10  # metres from the camera's target that are tried
_STEP_UP, _ROOM = 0.6, 0.6  # metres: the thickest floor, and the space round the hero


def _inside(points: Floats, boxes: Floats, margin: float = 0) -> Mask:
    """[point, box]"""
    return np.asarray(((points[:, None] > boxes[:, 0] - margin) & (points[:, None] < boxes[:, 1] + margin)).all(-1))


def start_of(scene: Scene, framing: Framing) -> Floats:
    """The nearest place to the camera's target that is dry, free and in view; or else the target's own ground."""
    steps = (np.indices((2 * _REACH + 1,) * 2).reshape(2, -1) - _REACH).T
    x, z = (framing.camera.target[::2] + steps[np.argsort(np.hypot(*steps.T), kind="stable")]).T
    land, boxes = scene.world.land, scene.models.boxes
    heights, is_wet = land.footing_at(x, z)
    props = np.vstack([np.empty((0, 3)), *(page.vertices["position"] for page in scene.prop_pages)])[:, ::2]
    sight = (0, 0.5, 0) - np.arange(0, 20, 0.5)[:, None] * framing.axes[2]
    places = np.c_[x, heights, z]
    for place, needs_floor in zip(places.copy(), is_wet | land.is_absent, strict=True):
        is_floor, plan = np.abs(boxes[:, 1, 1] - place[1]) < _STEP_UP, place[None, ::2]
        is_tall = boxes[:, 1, 1] >= place[1] + _STEP_UP
        tops = boxes[is_floor & _inside(plan, boxes[..., ::2])[0], 1, 1]
        place[1] = tops.max(initial=place[1])
        is_crowded = _inside(plan, boxes[is_tall][..., ::2], _ROOM).any() or (np.abs(props - plan).max(1) < 1).any()
        if (len(tops) or not needs_floor) and not is_crowded and not _inside(place + sight, boxes[is_tall]).any():
            return np.asarray(place)
    return np.asarray(places[0])
