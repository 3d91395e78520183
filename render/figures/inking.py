"""Lights a figure's texels by whole tones, tidies their clusters, and draws their lines."""

from dataclasses import dataclass, replace

import numpy as np

from tonewright.projects.settings.sheets import SheetSetup
from tonewright.projects.settings.things import Thing
from tonewright.render.figures.base_tones import BaseTones
from tonewright.render.figures.clusters import clustered, smoothed, without_strays
from tonewright.render.figures.lines import overlaps, strokes
from tonewright.render.figures.surfaces import SIDES, Surfaces
from tonewright.world.arrays import Bytes, Floats, Ints, Mask
from tonewright.world.colour.bands import AMBIENT_FORM, BOUNCE, SHADE_TONES, band_level, tone_shift
from tonewright.world.colour.colouring import TONE_RATIO, Colouring
from tonewright.world.colour.daylight import Daylight, graded
from tonewright.world.colour.palette import nearest_entry
from tonewright.world.colour.ramps import HIGHEST_TONE, LOWEST_TONE, NO_RAMP
from tonewright.world.colour.spaces import LUMA, from_hex, from_linear, glowing, packed_colours, to_bytes, to_linear
from tonewright.world.scene.settings import SceneSettings

_AS_DARK = 64  # of 255
_PALEST_LINED = 3  # a paler tone has the lines of this one
_PAINTED_SHADE = 0.55  # tones
# A light at the eye would put all that it sees in the brightest band, so it is drawn in toward a middle one.
_MIDDLE_LIGHT, _SOFTENING = 0.48, 1.6
_FULL_LIGHT = 0.4  # of front light, at which it stands in for a sun that is off
_WHITE, _GLARE = 180, 0.4  # white has no room for a highlight, so it is dimmed instead, and shade shows its form
_PALEST_LINE = 44  # of 255; the darkest tone of white fur would not close a figure
_PALEST_EYE = 24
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

    def _shift(self, normal: Floats, sunlit: Floats, is_white: Mask | bool = False) -> Floats:
        """The twin of `lightShift` in shaders/lib/light.glsl."""
        light, presence = self.settings.light, self.sun.presence
        strength = max(light.sun.strength, min(self.setup.front_light / _FULL_LIGHT, 1))
        diffuse = normal @ self.toward_sun(self.sun.band_direction) + BOUNCE * (1 - normal @ self.axes[:, 1])
        softened = _MIDDLE_LIGHT + (diffuse - _MIDDLE_LIGHT) / (1 + _SOFTENING * self.setup.front_light)
        diffuse = np.where(is_white, diffuse - _GLARE * self.setup.front_light, softened)
        level = band_level(diffuse, light.bands) * (1 + presence) / 2
        level *= AMBIENT_FORM + (1 - (1 - sunlit) * light.shadows * presence - AMBIENT_FORM) * strength
        shift = tone_shift(level) + light.ambient * (1 - level * strength)
        return np.asarray(np.maximum(shift, light.ambient - SHADE_TONES))

    def _lit_tones(self, found: Surfaces, shade: Floats, glows: Mask) -> Ints:
        """Painted shade and the figure's own shadow do not add to the shade of its far side, so tones stay few."""
        light = np.c_[found.normal, found.has("sunlit"), shade]
        if self.setup.clean_up:
            light = smoothed(found, light)
            light[found.is_sliver, 3] = 1  # or a brim would hide a face
        normal = light[:, :3] / np.maximum(np.linalg.norm(light[:, :3], axis=1, keepdims=True), 1e-6)
        brightest = self._shift(self.toward_sun(self.sun.band_direction)[None], np.ones(1))
        white = found.albedo.min(1) > _WHITE
        lit = self._shift(normal, np.ones(1), white)
        shift = np.maximum(self._shift(normal, np.rint(light[:, 3]), white), lit - 1)
        shift = np.where(light[:, 4] > _PAINTED_SHADE, np.minimum(shift, lit - 1), shift)
        shift = np.maximum(shift, np.minimum(lit, brightest - 2))
        tones = np.clip(found.whole_tone + np.floor(shift + 0.5) * ~glows, LOWEST_TONE, HIGHEST_TONE).astype(int)
        return clustered(found, tones) if self.setup.clean_up else tones

    def _with_lines(self, found: Surfaces, tones: Ints, shade: Floats, is_fine: Mask) -> Ints:
        """A line has one tone along its length, whatever light it crosses."""
        share = self.settings.look.edges.inner * np.minimum(self.thing.outline * found.lines, 1)
        depth, base = np.floor(3 * share + 0.55).astype(int) * ~is_fine, found.whole_tone
        is_line, is_ledge = (each & (depth > 0) for each in overlaps(found))
        is_detail = (is_ledge | strokes(found, shade)) & ~(is_fine | is_line[found.around[: len(SIDES)]].any(0))
        lined = np.where(is_detail, np.minimum(tones - 1, base - 2), tones)
        lined = np.where(is_line, np.minimum(tones, np.minimum(base, _PALEST_LINED) - 1) - depth, lined)
        return np.asarray(np.maximum(lined, LOWEST_TONE))

    def _own_lines(self, found: Surfaces, edge: Mask) -> Ints:
        """Narrow limbs that are as dark as a line already. A line round them would clot them together."""
        rows = np.flatnonzero(edge & found.is_narrow & (found.albedo @ LUMA < _AS_DARK))
        return np.asarray(rows[self._colours(found, rows, found.whole_tone[rows]) @ LUMA < _AS_DARK])

    def _colours(self, found: Surfaces, rows: Ints, tones: Ints) -> Bytes:
        """Of some of the texels, at those tones."""
        ramps = found.ramp[rows]
        is_own = ramps == NO_RAMP
        colours = self.colouring.colours(np.where(is_own, 0, ramps), tones.astype(float))
        shift = (tones - found.whole_tone[rows])[is_own, None]
        own = graded(found.albedo[rows][is_own] / 255, self.settings.grade)
        colours[is_own] = to_bytes(np.minimum(own * np.power(TONE_RATIO, shift), 1))
        return colours

    def _line_colours(self, found: Surfaces, rows: Ints, palest: int = _PALEST_LINE) -> Bytes:
        if self.thing.outline_colour:
            return np.tile(to_bytes(from_hex(self.thing.outline_colour)), (len(rows), 1))
        colours = self._colours(found, rows, np.where(found.ramp[rows] == NO_RAMP, -4, LOWEST_TONE))
        return to_bytes(colours / 255 * np.minimum(palest / np.maximum(colours @ LUMA, 1), 1)[:, None])

    def _through_look(self, colours: Bytes) -> Bytes:
        look, colouring = self.settings.look, self.colouring
        if look.traits.on_cpu:
            colours = look.traits.on_cpu(colours[None], look.own)[0]
        if (palette := colouring.without_lamplight().palette) is None:
            return colours
        _, firsts, which = np.unique(packed_colours(colours), return_index=True, return_inverse=True)
        return np.asarray(palette[nearest_entry(colours[firsts] / 255, palette, look.pixel.chroma_weight)][which])

    def _opaque(self, colours: Bytes) -> Bytes:
        return np.pad(self._through_look(colours), ((0, 0), (0, 1)), constant_values=255)

    def inked(self, found: Surfaces, bases: BaseTones, eyes: Ints) -> tuple[Bytes, Ints, Bytes]:
        """The frames in RGBA; for each texel the row that it shows or outlines; and for each row its emission.

        `eyes` are rows to draw darker than the outline.
        """
        empty, rows, shade = len(found.ramp) - 1, np.arange(len(found.ramp)), np.zeros_like(found.tone)
        if self.setup.clean_up:
            flat, shade = bases.flattened(found)
            found = without_strays(replace(found, tone=flat))
        glows = found.has("glows") | (found.emission.max(1) > _BRIGHT_GLOW)
        is_fine, is_lined = found.has("thin") | glows, self.thing.outline * found.lines > 0.1
        tones = self._with_lines(found, self._lit_tones(found, shade, glows), shade, is_fine)
        is_edge = (found.around[: len(SIDES)] == empty).any(0) & is_lined
        if self.setup.outline == "outer" and not self.thing.outline_colour:
            dark = self._own_lines(found, is_edge & ~glows)
            tones[dark], is_lined[dark] = np.maximum(found.whole_tone[dark] - 1, LOWEST_TONE), False
        colours, emits = self._colours(found, rows, tones), found.emission.any(1)
        colours[emits] = to_bytes(
            from_linear(glowing(to_linear(colours[emits] / 255), to_linear(found.emission[emits] / 255)))
        )
        emission = np.where(found.has("glows")[:, None], colours, found.emission)
        if self.setup.outline == "inner":
            edge = np.flatnonzero(is_edge & ~is_fine)
            colours[edge] = self._line_colours(found, edge)
        colours[eyes] = self._line_colours(found, eyes, _PALEST_EYE)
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
