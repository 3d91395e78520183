"""The settings that differ from place to place. The twin of shaders/lib/local.glsl and paint.glsl."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tonewright.projects.paintmap import FULL, Box
from tonewright.projects.settings.life import RAMP_NAMES
from tonewright.projects.settings.paint import DETAIL
from tonewright.projects.settings.project import Project
from tonewright.world.arrays import Array, Floats, bilinear
from tonewright.world.brushes.brush import modulated
from tonewright.world.build import World
from tonewright.world.colour.colouring import COLUMNS_PER_TONE, Colouring
from tonewright.world.colour.daylight import Daylight, daylight
from tonewright.world.land.grid import CELL
from tonewright.world.noise import lattice_noise
from tonewright.world.sprites.atlas import Atlas
from tonewright.world.sprites.species import SpeciesTable


@dataclass(frozen=True)
class Local:
    tone: Floats
    dither: Floats
    snow: Floats
    first_ramp: Array


@dataclass(frozen=True, eq=False)
class Scene:
    """All that a page is baked from."""

    project: Project
    world: World
    colouring: Colouring
    atlas: Atlas
    filling: SpeciesTable
    lamps: Floats

    @cached_property
    def sun(self) -> Daylight:
        return daylight(self.project.light.hour, self.project.light.sun, self.project.active_theme.sun_height)

    @property
    def zoom(self) -> float:
        return self.project.camera.texels_per_metre

    def amount(self, layer: str, x: Floats, z: Floats) -> Floats:
        paint, (u, v) = self.project.paint, (each * DETAIL / CELL for each in (x, z))
        if not (paint.weight_of(layer) and x.size):
            return np.zeros(())
        box = Box(int(u.min()), int(v.min()), int(u.max()), int(v.max())).grown(2)
        return (
            bilinear(paint.map_of(layer).read(box), u - box.left, v - box.top)[..., 0] * paint.weight_of(layer) / FULL
        )

    def painted(self, path: str, x: Floats, z: Floats) -> Floats:
        return np.asarray(
            np.interp(self.amount(path, x, z), (-1, 0, 1), [modulated(self.project, path, end) for end in (-1, 0, 1)])
        )

    def local(self, x: Floats, z: Floats, threshold: Floats, grain: float) -> Local:
        project, dither = self.project, self.painted("look.pixel.dither", x, z)
        tone, is_second = np.array(project.ground.tone), np.zeros((), bool)
        if len(project.themes_shown) > 1 or project.paint.weight_of("ground.tone"):
            noise = lattice_noise(self.world.ground.lattice, x / 2.4 + 140, z / 2.4 + 140)[..., 2]
            ragged = noise + (threshold - noise) * grain * (0.25 + 0.75 * dither)
            tone = (
                tone
                + np.floor((self.painted("ground.tone", x, z) - tone) * COLUMNS_PER_TONE + 0.25 + 0.5 * ragged)
                / COLUMNS_PER_TONE
            )
            is_second = self.painted("theme.blend", x, z) >= 0.01 + 0.98 * ragged
        snow = np.where(is_second, project.themes_shown[-1].snow, project.active_theme.snow)
        return Local(tone, dither, snow, is_second * len(RAMP_NAMES))
