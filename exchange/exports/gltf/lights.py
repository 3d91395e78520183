"""The sun and the lamps, as KHR_lights_punctual."""

import math

import numpy as np

from tonewright.exchange.exports.gltf.glb import Glb, node_matrix
from tonewright.projects.settings.things import Thing
from tonewright.render.flat.local import FlatScene
from tonewright.world.arrays import Floats
from tonewright.world.clock import Clock
from tonewright.world.colour.daylight import compass
from tonewright.world.colour.spaces import from_hex, to_linear

_SUN_LUX = 1.0  # Godot takes it as the energy, of which 1 is daylight; no one number suits Blender too
_HEART = 0.4  # of its reach, at which a lamp is as bright as the sun
_WIDEST_SPOT, _SOFT_EDGE = 180, 0.8  # degrees, beyond which glTF has only point lights; the share at full brightness


def _shining_from(place: Floats, toward: Floats, azimuth: float) -> list[float]:
    """A light shines along its node's -z, so `toward` points back at it."""
    across = np.array(compass(azimuth + 90))
    return node_matrix(np.array([across, np.cross(toward, across), toward]), place)


def add_sun(glb: Glb, scene: FlatScene) -> None:
    toward = np.array(scene.sun.direction)
    light = {"name": "Sun", "type": "directional", "intensity": _SUN_LUX * scene.sun.presence}
    glb.light(light, _shining_from(toward * 40, toward, scene.sun.azimuth))


def add_lamps(glb: Glb, scene: FlatScene, things: tuple[Thing, ...], time: float) -> None:
    """Those that shine at the scene's hour, where they are at that time."""
    if scene.lamps is None:
        return
    rows = scene.lamps.at(Clock(time, scene.settings.time.loop)).astype(float)
    for index, (place, aim, _) in zip(scene.lamps.ids.tolist(), rows[..., :3], strict=True):
        thing, colour = things[index], to_linear(from_hex(things[index].light_colour))
        light = {
            "name": thing.name or "Lamp",
            "type": "point",
            "color": (colour / colour.max()).tolist() if colour.any() else [1, 1, 1],
            "intensity": _SUN_LUX * (_HEART * thing.light * thing.light_strength) ** 2,
            "range": thing.light,
        }
        if thing.light_cone <= _WIDEST_SPOT:
            half = math.radians(thing.light_cone / 2)
            light |= {"type": "spot", "spot": {"innerConeAngle": _SOFT_EDGE * half, "outerConeAngle": half}}
        glb.light(light, _shining_from(place, -aim / np.linalg.norm(aim), math.degrees(math.atan2(aim[0], aim[2]))))
