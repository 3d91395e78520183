"""Point lights, and the pools of focus that they and the walker carry. shaders/lib/lamps.glsl is the twin."""

import math

import numpy as np

from tonewright.projects.settings.project import Project
from tonewright.projects.settings.things import Thing
from tonewright.projects.settings.view import Camera
from tonewright.world.arrays import Floats, smoothstep
from tonewright.world.clock import Clock
from tonewright.world.life.routes import place_at

MAX_LAMPS, LAMP_BANDS = 16, 3
POOL_GAIN, POOL_SHOULDER = 0.95, 2.3
SOLID_GLOW = (0.45, 0.85)  # the light and focus that buildings keep in a print, or night would swallow them
_WALKER_GLOW = 26.0  # metres
_FOCUS_REACH = 2.0  # times a light's radius, so that its dots are crisp to the rim


def lamp_bearers(project: Project) -> tuple[Thing, ...]:
    return tuple(thing for thing in project.shown_things if thing.light or thing.kind == "walker")


def _lamp(thing: Thing, clock: Clock) -> tuple[float, ...]:
    is_fire = thing.kind == "campfire"
    flicker = 0.03 * math.sin(2 * math.pi * clock.fitted(1.7) * clock.stepped(7) + thing.x) if is_fire else 0
    focus = _WALKER_GLOW if thing.kind == "walker" else _FOCUS_REACH * thing.light
    return *place_at(thing, clock), thing.light * (1 + flicker), focus


def lamps(bearers: tuple[Thing, ...], camera: Camera, clock: Clock) -> Floats:
    """The x, z, light radius and focus radius of those nearest the camera's target."""
    rows = sorted((_lamp(thing, clock) for thing in bearers), key=lambda row: math.dist(row[:2], camera.target[::2]))
    return np.reshape(rows[:MAX_LAMPS], (-1, 4))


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
