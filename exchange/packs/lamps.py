"""The point and spot lights in a model's file, as lamps."""

import math
from typing import Any

import numpy as np

from tonewright.exchange.packs.levels import Level, is_blenders_own, lights_in, within
from tonewright.exchange.packs.names import tidy
from tonewright.projects.settings.things import LAMP
from tonewright.projects.settings.view import MAX_REACH
from tonewright.world.arrays import Floats
from tonewright.world.assets.asset import Light
from tonewright.world.colour.spaces import from_linear, to_bytes, to_hex
from tonewright.world.land.grid import Land

_STRENGTHS = 0.5, 2.0


def _intensity(light: Light) -> float:
    """With the brightness that its colour holds, since a lamp's colour has none."""
    return float(np.nan_to_num(max(light.intensity, 0) * max(*light.colour[:3], 0), posinf=1e9))


def _reach(light: Light, level: Level) -> float:
    """Exporters' intensities differ by a factor of thousands for one light, so the radius grows slowly with them."""
    return float((light.reach or 4 * max(light.intensity, 0) ** 0.15 / level.model.unit) * level.scale)


def _strengths(lights: list[Light], level: Level) -> list[float]:
    """For the same reason, they are compared only with each other: the usual light of a file has a strength of 1."""
    own = np.array([math.sqrt(_intensity(light)) / max(_reach(light, level), 1e-3) for light in lights])
    usual = np.median(own[own > 0]) if own.any() else 1
    return [round(float(np.clip(each / usual, *_STRENGTHS)), 2) if each else 0 for each in own]


def _beam(light: Light, matrix: Floats) -> dict[str, float]:
    x, y, z = -matrix[:3, 2]
    return {
        "light_cone": within(("things", "0", "light_cone"), 2 * math.degrees(light.cone[1])),
        "turn": round(math.degrees(math.atan2(x, z)), 1) % 360,
        "light_pitch": round(math.degrees(math.atan2(-y, math.hypot(x, z))), 1) + 0.0,
    }


def lamp_thing(light: Light, matrix: Floats, level: Level, land: Land) -> dict[str, Any]:
    x, y, z = matrix[:3, 3].clip(-MAX_REACH, MAX_REACH).round(3).tolist()
    colour = np.nan_to_num(light.colour[:3]).clip(0)
    return {
        "kind": LAMP,
        "name": tidy(light.name),
        "x": x,
        "z": z,
        "lift": within(("things", "0", "lift"), float(y - land.surface_at(np.array(x), np.array(z)))),
        "light": within(("things", "0", "light"), _reach(light, level)),
        "light_colour": to_hex(to_bytes(from_linear(colour / max(colour.max(), 1e-9)))),
        **(_beam(light, matrix) if light.kind == "spot" else {}),
    }


def lamps_of(level: Level, land: Land) -> list[dict[str, Any]]:
    """Without the light of Blender's starting scene, which is often exported by accident."""
    if not (lights := lights_in(level.model)):
        return []
    is_stray, nodes = is_blenders_own(level.model, [light.node for light in lights]), level.nodes()
    lights = [light for light, stray in zip(lights, is_stray, strict=True) if not stray]
    return [
        lamp_thing(light, nodes[light.node], level, land) | {"light_strength": strength}
        for light, strength in zip(lights, _strengths(lights, level), strict=True)
    ]
