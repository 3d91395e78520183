"""Lights a figure's texels by whole tones, tidies their clusters, and draws their lines."""

from dataclasses import dataclass, replace

import numpy as np

from tonewright.projects.settings.sheets import SheetSetup
from tonewright.projects.settings.things import Thing
from tonewright.render.figures.base_tones import BaseTones
from tonewright.render.figures.clusters import clustered, smoothed, without_strays
from tonewright.render.figures.surfaces import SIDES, Surfaces
from tonewright.world.arrays import Bytes, Floats, Ints, Mask
from tonewright.world.colour.bands import AMBIENT_FORM, BOUNCE, SHADE_TONES, band_level, tone_shift
from tonewright.world.colour.colouring import TONE_RATIO, Colouring
from tonewright.world.colour.daylight import Daylight, graded
from tonewright.world.colour.palette import nearest_entry
from tonewright.world.colour.ramps import HIGHEST_TONE, LOWEST_TONE, NO_RAMP
from tonewright.world.colour.spaces import LUMA, from_hex, from_linear, glowing, packed_colours, to_bytes, to_linear
from tonewright.world.scene.settings import SceneSettings

_OVERLAP = 2.0  # texels of depth, beyond its slope, at which one limb is drawn as in front of another
_GLARE = 0.45  # taken from a light at the eye, or all that it sees would be in the brightest band
_PALEST_LINE = 44  # of 255; the darkest tone of white fur would not close a figure
_BRIGHT_GLOW = 137  # as in shaders/lib/surfaces/model.glsl, but in sRGB


@dataclass(frozen=True, eq=False)
class Inks:
    """A project's light and colours, as its camera sees them."""

    settings: SceneSettings
    colouring: Colouring
    sun: Daylight
    axes: Floats  # from the world to view space
    thing: Thing
    setup: SheetSetup

    def toward_sun(self, direction: tuple[float, ...]) -> Floats:
        """In view space, and brought round toward the eye."""
        share = self.setup.front_light
        toward = self.axes @ direction * (1 - share) + (0, 1e-3, share)
        return np.asarray(toward / np.linalg.norm(toward))

    def _shift(self, normal: Floats, sunlit: Floats) -> Floats:
        """The twin of `lightShift` in shaders/lib/light.glsl."""
        light, presence = self.settings.light, self.sun.presence
        diffuse = normal @ self.toward_sun(self.sun.band_direction) + BOUNCE * (1 - normal @ self.axes[:, 1])
        diffuse -= _GLARE * self.setup.front_light
        level = band_level(diffuse, light.bands) * (1 + presence) / 2
        level *= AMBIENT_FORM + (1 - (1 - sunlit) * light.shadows * presence - AMBIENT_FORM) * light.sun.strength
        shift = tone_shift(level) + light.ambient * (1 - level * light.sun.strength)
        return np.asarray(np.maximum(shift, light.ambient - SHADE_TONES))

    def _tones(self, found: Surfaces, glows: Mask) -> Ints:
        light = np.c_[found.normal, found.has("sunlit")]
        if self.setup.clean_up:
            light = smoothed(found, light)
        normal = light[:, :3] / np.maximum(np.linalg.norm(light[:, :3], axis=1, keepdims=True), 1e-6)
        # Its own shadow takes at most one tone, or a brim would hide a face.
        shift = np.floor(
            np.maximum(self._shift(normal, np.rint(light[:, 3])), self._shift(normal, np.ones(1)) - 1) + 0.5
        )
        tones = np.clip(np.floor(found.tone + 0.5) + shift * ~glows, LOWEST_TONE, HIGHEST_TONE).astype(int)
        return clustered(found, tones) if self.setup.clean_up else tones

    def _colours(self, found: Surfaces, rows: Ints, tones: Ints) -> Bytes:
        """Of some of the texels, at those tones."""
        ramps = found.ramp[rows]
        is_own = ramps == NO_RAMP
        colours = self.colouring.colours(np.where(is_own, 0, ramps), tones.astype(float))
        shift = (tones - np.floor(found.tone[rows] + 0.5))[is_own, None]
        own = graded(found.albedo[rows][is_own] / 255, self.settings.grade)
        colours[is_own] = to_bytes(np.minimum(own * np.power(TONE_RATIO, shift), 1))
        return colours

    def _line_colours(self, found: Surfaces, rows: Ints) -> Bytes:
        if self.thing.outline_colour:
            return np.tile(to_bytes(from_hex(self.thing.outline_colour)), (len(rows), 1))
        colours = self._colours(found, rows, np.where(found.ramp[rows] == NO_RAMP, -4, LOWEST_TONE))
        return to_bytes(colours / 255 * np.minimum(_PALEST_LINE / np.maximum(colours @ LUMA, 1), 1)[:, None])

    def _through_look(self, colours: Bytes) -> Bytes:
        look, colouring = self.settings.look, self.colouring
        if look.traits.on_cpu:
            colours = look.traits.on_cpu(colours[None], look.own)[0]
        if (palette := colouring.palette if colouring.unlit_palette is None else colouring.unlit_palette) is None:
            return colours
        _, firsts, which = np.unique(packed_colours(colours), return_index=True, return_inverse=True)
        return np.asarray(palette[nearest_entry(colours[firsts] / 255, palette, look.pixel.chroma_weight)][which])

    def _opaque(self, colours: Bytes) -> Bytes:
        return np.pad(self._through_look(colours), ((0, 0), (0, 1)), constant_values=255)

    def inked(self, found: Surfaces, bases: BaseTones) -> tuple[Bytes, Ints, Bytes]:
        """The frames in RGBA; for each texel the row that it shows or outlines; and for each row its emission."""
        if self.setup.clean_up:
            found = without_strays(replace(found, tone=bases.flattened(found)))
        empty, rows = len(found.ramp) - 1, np.arange(len(found.ramp))
        glows = found.has("glows") | (found.emission.max(1) > _BRIGHT_GLOW)
        tones, is_fine = self._tones(found, glows), found.has("thin") | glows
        depth = np.floor(3 * self.settings.look.edges.inner * np.minimum(self.thing.outline * found.lines, 1) + 0.55)
        is_line = _overlapped(found) & ~is_fine & (depth > 0)
        if self.setup.clean_up:
            is_line &= is_line[found.around].any(0)
        tones = np.where(is_line, np.maximum(np.minimum(tones, 2) - depth.astype(int), LOWEST_TONE), tones)
        colours, emits = self._colours(found, rows, tones), found.emission.any(1)
        colours[emits] = to_bytes(
            from_linear(glowing(to_linear(colours[emits] / 255), to_linear(found.emission[emits] / 255)))
        )
        emission = np.where(found.has("glows")[:, None], colours, found.emission)
        is_lined = self.thing.outline * found.lines > 0.1
        if self.setup.outline == "inner":
            edge = np.flatnonzero((found.around[: len(SIDES)] == empty).any(0) & is_lined & ~is_fine)
            colours[edge] = self._line_colours(found, edge)
        opaque, sources = self._opaque(colours), found.numbers.copy()
        opaque[empty] = 0
        pixels = opaque[sources]
        if self.setup.outline == "outer":
            lined = np.where(is_lined, rows, empty)[sources]
            beside = np.min([np.roll(lined, step, (1, 2)) for step in SIDES], 0)
            line = (sources == empty) & (beside != empty)
            sources[line] = beside[line]
            pixels[line] = self._opaque(self._line_colours(found, beside[line]))
        return pixels, sources, emission


def _overlapped(found: Surfaces) -> Mask:
    """The line goes on the farther surface, so that it takes nothing from a narrow limb in front."""
    is_behind = np.zeros(len(found.ramp), bool)
    slopes = found.normal[:, :2] / np.maximum(found.normal[:, 2:], 0.25)
    for (down, right), others in zip(SIDES, found.around, strict=False):
        rise = -slopes @ (right, -down)
        gap = found.nearness[others] - found.nearness - np.maximum((rise + rise[others]) / 2, 0)
        least = np.where(found.part[others] == found.part, _OVERLAP, _OVERLAP / 3)
        is_behind |= gap > np.where(
            found.ramp[others] == found.ramp, least, 2 * _OVERLAP
        )  # two colours part themselves
    return is_behind
