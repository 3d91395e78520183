"""The settings that differ from place to place. The twin of shaders/lib/local.glsl and paint.glsl."""

from dataclasses import dataclass

import numpy as np

from tonewright.projects.paintmap import FULL, Box, PaintMap
from tonewright.projects.settings.paint import DETAIL, detail_of
from tonewright.world.arrays import Floats, Mask, bilinear
from tonewright.world.brushes.brush import modulated
from tonewright.world.land.grid import CELL
from tonewright.world.noise import lattice_noise
from tonewright.world.scene.settings import SceneSettings


@dataclass(frozen=True)
class LocalSettings:
    maps: dict[str, tuple[PaintMap, float]]  # the layers that show, and their weights
    ranges: dict[str, tuple[float, ...]]  # each setting under paint of -1, 0 and 1

    @classmethod
    def of(cls, settings: SceneSettings, paths: tuple[str, ...]) -> "LocalSettings":
        paint = settings.paint
        shown = (name for name in paint.layers if detail_of(name) == DETAIL and paint.weight_of(name))
        return cls(
            {name: (paint.map_of(name), paint.weight_of(name)) for name in shown},
            {path: tuple(modulated(settings, path, end) for end in (-1, 0, 1)) for path in paths},
        )

    def within(self, tiles: Box) -> "LocalSettings":
        """Equal for as long as nothing is painted near there."""
        box = tiles.grown(2).scaled(DETAIL)
        parts = {name: (part, weight) for name, (whole, weight) in self.maps.items() if (part := whole.part(box))}
        return LocalSettings(parts, self.ranges)

    def amount(self, layer: str, x: Floats, z: Floats) -> Floats:
        if not (layer in self.maps and x.size):
            return np.zeros(())
        (samples, weight), (u, v) = self.maps[layer], (each * DETAIL / CELL for each in (x, z))
        box = Box(int(u.min()), int(v.min()), int(u.max()), int(v.max())).grown(2)
        return bilinear(samples.read(box), u - box.left, v - box.top)[..., 0] * weight / FULL

    def painted(self, path: str, x: Floats, z: Floats) -> Floats:
        return np.asarray(np.interp(self.amount(path, x, z), (-1, 0, 1), self.ranges[path]))

    def raggedness(self, lattice: Floats, x: Floats, z: Floats, threshold: Floats, grain: float) -> Floats:
        """From 0 to 1. It frays the borders between painted tones, and between themes."""
        noise = lattice_noise(lattice, x / 2.4 + 140, z / 2.4 + 140)[..., 2]
        dither = self.painted("look.pixel.dither", x, z)
        return np.asarray(noise + (threshold - noise) * grain * (0.25 + 0.75 * dither))

    def is_second_theme(self, x: Floats, z: Floats, raggedness: Floats) -> Mask:
        return np.asarray(self.painted("theme.blend", x, z) >= 0.01 + 0.98 * raggedness)
