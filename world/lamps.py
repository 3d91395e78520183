"""Point lights, and the pools of focus that they and the walker carry. shaders/lib/lamps.glsl is the twin."""

import numpy as np

from tonewright.projects.settings.project import Project
from tonewright.world.arrays import Floats, smoothstep
from tonewright.world.clock import Clock
from tonewright.world.routes import place_at

MAX_LAMPS, LAMP_BANDS = 16, 3
POOL_GAIN, POOL_SHOULDER = 0.95, 2.3
SOLID_GLOW = (0.45, 0.85)  # the light and focus that buildings keep in a print, or night would swallow them
_WALKER_GLOW = 26.0  # metres
_FOCUS_REACH = 2.0  # times a light's radius, so that its dots are crisp to the rim


def lamps(project: Project, clock: Clock) -> Floats:
    """The x, z, light radius and focus radius of those nearest the camera's target."""
    rows = []
    for thing in project.shown_things:
        if thing.light or thing.kind == "walker":
            flicker = (
                0.03 * np.sin(2 * np.pi * clock.fitted(1.7) * clock.stepped(7) + thing.x) * (thing.kind == "campfire")
            )
            rows.append(
                (
                    *place_at(thing, clock),
                    thing.light * (1 + flicker),
                    _WALKER_GLOW if thing.kind == "walker" else _FOCUS_REACH * thing.light,
                )
            )
    found = np.reshape(rows, (-1, 4))
    return found[np.argsort(np.hypot(*(found[:, :2] - project.camera.target[::2]).T), kind="stable")[:MAX_LAMPS]]


def pool_exposure(grey: Floats, light: Floats, day: float) -> Floats:
    """What a lamp adds to a print's exposure. Pale ground gains least, which leaves paper for the flame."""
    return (1 - day) * light * POOL_GAIN / (1 + POOL_SHOULDER * grey)


def glow_at(lights: Floats, x: Floats, z: Floats) -> tuple[Floats, Floats]:
    """Light and focus, each from 0 to 1."""
    light = focus = np.zeros(np.broadcast_shapes(x.shape, z.shape))
    for lamp_x, lamp_z, radius, reach in lights:
        distance = np.hypot(x - lamp_x, z - lamp_z)
        light, focus = (
            np.maximum(light, 1 - distance / max(radius, 1e-3)),
            np.maximum(focus, 1 - smoothstep(0.3 * reach, reach, distance)),
        )
    return light, focus
