"""The settings that differ from place to place. The twin of shaders/lib/local.glsl and paint.glsl."""

from dataclasses import dataclass, fields

import numpy as np

from tonewright.projects.paintmap import FULL, Box
from tonewright.projects.settings.life import RAMP_NAMES
from tonewright.projects.settings.paint import DETAIL
from tonewright.world.arrays import Array, Floats, bilinear
from tonewright.world.brushes.brush import modulated
from tonewright.world.colour.colouring import COLUMNS_PER_TONE
from tonewright.world.land.grid import CELL
from tonewright.world.noise import lattice_noise
from tonewright.world.scene.build import Scene


@dataclass(frozen=True)
class Local:
    tone: Floats
    dither: Floats
    snow: Floats
    first_ramp: Array


@dataclass(frozen=True, eq=False)
class FlatScene(Scene):
    """A scene from above, at one zoom and one moment: all that a page is baked from."""

    zoom: float  # texels to a metre
    lights: Floats  # the rows of its lamps, as they are now

    @classmethod
    def of(cls, scene: Scene, zoom: float, lights: Floats) -> "FlatScene":
        return cls(**{field.name: getattr(scene, field.name) for field in fields(Scene)}, zoom=zoom, lights=lights)

    def amount(self, layer: str, x: Floats, z: Floats) -> Floats:
        paint, (u, v) = self.settings.paint, (each * DETAIL / CELL for each in (x, z))
        if not (paint.weight_of(layer) and x.size):
            return np.zeros(())
        box = Box(int(u.min()), int(v.min()), int(u.max()), int(v.max())).grown(2)
        return (
            bilinear(paint.map_of(layer).read(box), u - box.left, v - box.top)[..., 0] * paint.weight_of(layer) / FULL
        )

    def painted(self, path: str, x: Floats, z: Floats) -> Floats:
        return np.asarray(
            np.interp(self.amount(path, x, z), (-1, 0, 1), [modulated(self.settings, path, end) for end in (-1, 0, 1)])
        )

    def local(self, x: Floats, z: Floats, threshold: Floats, grain: float) -> Local:
        settings, dither = self.settings, self.painted("look.pixel.dither", x, z)
        tone, is_second = np.array(settings.ground.tone), np.zeros((), bool)
        if len(settings.themes_shown) > 1 or settings.paint.weight_of("ground.tone"):
            noise = lattice_noise(self.world.ground.lattice, x / 2.4 + 140, z / 2.4 + 140)[..., 2]
            ragged = noise + (threshold - noise) * grain * (0.25 + 0.75 * dither)
            tone = (
                tone
                + np.floor((self.painted("ground.tone", x, z) - tone) * COLUMNS_PER_TONE + 0.25 + 0.5 * ragged)
                / COLUMNS_PER_TONE
            )
            is_second = self.painted("theme.blend", x, z) >= 0.01 + 0.98 * ragged
        snow = np.where(is_second, settings.themes_shown[-1].snow, settings.active_theme.snow)
        return Local(tone, dither, snow, is_second * len(RAMP_NAMES))
