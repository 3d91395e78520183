"""A scene as the flat renderer sees it, and its tone, dither and theme from place to place."""

from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from tonewright.projects.settings.life import RAMP_NAMES
from tonewright.projects.settings.project import PAINTABLE
from tonewright.world.arrays import Array, Floats
from tonewright.world.colour.colouring import COLUMNS_PER_TONE
from tonewright.world.scene.build import Scene
from tonewright.world.scene.local import LocalSettings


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

    @cached_property
    def _local(self) -> LocalSettings:
        return LocalSettings.of(self.settings, PAINTABLE)

    def painted(self, path: str, x: Floats, z: Floats) -> Floats:
        return self._local.painted(path, x, z)

    def local(self, x: Floats, z: Floats, threshold: Floats, grain: float) -> Local:
        settings, dither = self.settings, self.painted("look.pixel.dither", x, z)
        tone, is_second = np.array(settings.ground.tone), np.zeros((), bool)
        if len(settings.themes_shown) > 1 or settings.paint.weight_of("ground.tone"):
            ragged = self._local.raggedness(self.world.ground.lattice, x, z, threshold, grain)
            tone = (
                tone
                + np.floor((self.painted("ground.tone", x, z) - tone) * COLUMNS_PER_TONE + 0.25 + 0.5 * ragged)
                / COLUMNS_PER_TONE
            )
            is_second = self._local.is_second_theme(x, z, ragged)
        snow = np.where(is_second, settings.themes_shown[-1].snow, settings.active_theme.snow)
        return Local(tone, dither, snow, is_second * len(RAMP_NAMES))
