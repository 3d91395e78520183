"""The ground's tone in a print. The twin of shaders/lib/ground/albedo.glsl."""

import numpy as np

from tonewright.projects.settings.land import MATERIALS
from tonewright.render.flat.local import FlatScene
from tonewright.world.arrays import Array, Floats, Ints, Mask
from tonewright.world.colour.halftone import ALBEDOS, FORM_RANGE, FORM_STEPS, RELIEF, SHADOW_TONE
from tonewright.world.ground.textures import TONE_STEPS

_ALBEDOS = np.array([ALBEDOS[name] for name in MATERIALS])


def printed_material(materials: Ints, here: Array, beside: Array, weather: Floats) -> Floats:
    """`here` and `beside` are texels of the materials' textures."""
    tone, plain, next_tone = (each / np.float32(TONE_STEPS) for each in (here[..., 0], here[..., 2], beside[..., 0]))
    plate = np.clip(0.5 + 0.2 * (tone - plain) + 0.08 * (tone - next_tone), 0, 1)
    albedo = np.where((materials == MATERIALS.index("forest")) & (weather < 0), ALBEDOS["canopy"], _ALBEDOS[materials])
    return np.asarray(albedo * (0.75 + 0.5 * plate) * (1 + 0.22 * weather))


def form_and_shadow(scene: FlatScene, slope: Floats, is_shadowed: Mask) -> Floats:
    sun, steep = np.array(scene.sun.band_direction), slope * RELIEF
    lit = np.maximum(sun[1] - steep @ sun[::2], 0) / np.sqrt(1 + (steep**2).sum(-1)) / sun[1] * 0.72
    form = np.interp(np.floor(lit * FORM_STEPS + 0.5), (0, FORM_STEPS), FORM_RANGE)
    padded = np.pad(is_shadowed, 1, "edge") / 4
    shade = padded[2:, 1:-1] + padded[:-2, 1:-1] + padded[1:-1, 2:] + padded[1:-1, :-2]
    return np.asarray(form * (1 - (1 - SHADOW_TONE) * shade * scene.settings.light.shadows * scene.sun.presence))


def printed_water(tone: Floats, is_foam: Mask) -> Floats:
    return np.where(
        is_foam, ALBEDOS["snow"], ALBEDOS["water"] + (ALBEDOS["shallows"] - ALBEDOS["water"]) * (tone - 2) / 1.5
    )
