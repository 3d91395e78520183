"""Ground and water from above. The twin of shaders/terrain/."""

from dataclasses import dataclass

import numpy as np

from tonewright.projects.settings.land import MATERIALS
from tonewright.projects.settings.life import RAMP_NAMES
from tonewright.projects.settings.view import SPRITE_TEXELS_PER_METRE
from tonewright.render.flat.albedo import form_and_shadow, printed_material, printed_water
from tonewright.render.flat.crags import crags, least_slope
from tonewright.render.flat.local import FlatScene, Local
from tonewright.shaders.constants import CLIFF_FOOT, HORIZON_HAZE, OBJECTS
from tonewright.world.arrays import Array, Floats, Ints, Mask, bilinear, smoothstep
from tonewright.world.colour.bands import AMBIENT_FORM, BOUNCE, SHADE_TONES, band_level, tone_shift
from tonewright.world.colour.colouring import COLUMNS_PER_TONE, FOG_TONE
from tonewright.world.colour.halftone import FORM_LATTICE
from tonewright.world.colour.spaces import ground_grade
from tonewright.world.ground.biomes import ROCK
from tonewright.world.ground.owner import tiles_round
from tonewright.world.ground.textures import BASES, HOLDS_SNOW, TEXTURE_SIDE, TONE_STEPS, own_texture
from tonewright.world.land.grid import CELL
from tonewright.world.noise import lattice_noise, rough_lattice_noise

GROUND, SNOW, WATER = map(RAMP_NAMES.index, ("ground", "snow", "water"))
_GRASS, _HEATH, _FOREST, _SNOWFIELD = map(MATERIALS.index, ("grass", "heath", "forest", "snow"))
_DIRT, _ROCK_RAMP = MATERIALS.index("dirt"), RAMP_NAMES.index("rock")
_HOLDS_SNOW = np.isin(MATERIALS, HOLDS_SNOW)
_LATTICE = 8  # texels between samples of the slow terms, at most


@dataclass
class Layer:
    """Rows run from south to north, as in GL."""

    colour: Floats  # from 0 to 255
    dither: Floats
    objects: Ints
    materials: Ints
    turf: Floats  # the tone under a tuft
    shift: Floats  # and the light on it


def settled(tone: Floats) -> Floats:
    return np.asarray(np.floor(tone * COLUMNS_PER_TONE + 0.5) / COLUMNS_PER_TONE)


def in_cells(scene: FlatScene, x: Floats, z: Floats) -> tuple[Floats, Floats]:
    land, last = scene.world.land, len(scene.world.land.levels) - 1

    def mirrored(place: Floats) -> Floats:
        inside = np.clip(place, 0, last)
        return np.clip(inside + (inside - place) / scene.horizon_stretch, 0, last)

    return mirrored(x / CELL - land.first[0]), mirrored(z / CELL - land.first[1])


def cover_at(scene: FlatScene, x: Floats, z: Floats) -> tuple[Ints, Ints, Floats]:
    """The first and second materials, and the second's share."""
    ground, (u, v) = scene.world.ground, in_cells(scene, x, z)
    return ground.near(tiles_round(ground.box, u, v)).cover_at(u, v)


def _broad_noise(scene: FlatScene, x: Floats, z: Floats) -> Floats:
    """Sampled on a lattice, since it changes slowly."""
    step = int(np.clip(scene.zoom // 2, 1, _LATTICE))
    nodes = [np.arange(0, each.size + step, step) * (each.flat[1] - each.flat[0]) + each.flat[0] for each in (x, z)]
    coarse = rough_lattice_noise(scene.world.ground.lattice, nodes[0][None] / 8.5, nodes[1][:, None] / 8.5)
    return bilinear(coarse[..., :3], np.arange(x.size)[None] / step, np.arange(z.size)[:, None] / step)


def _weathering(scene: FlatScene, x: Floats, z: Floats, snow: Floats) -> tuple[Floats, Mask]:
    settings, broad = scene.settings.ground, _broad_noise(scene, x, z)
    tone, is_snowy = 2 * settings.tint * (broad[..., 1] - 0.5), np.zeros((), bool)
    if settings.patches or snow.any():
        ragged = broad + 0.07 * (lattice_noise(scene.world.ground.lattice, x / 1.3 + 9, z / 1.3 + 9)[..., :3] - 0.5)
        reach = 0.32 - 0.32 * settings.patches if settings.patches else 1
        tone = tone + 0.5 * (ragged[..., 0] >= 0.5 + reach) - 0.5 * (ragged[..., 0] <= 0.5 - reach)
        is_snowy = (snow > 0) & (ragged[..., 2] < 0.5 + (snow - 0.5) * (0.55 + 0.5 * snow**2))
    return tone, is_snowy


def _texels(scene: FlatScene, materials: Ints, x: Floats, z: Floats, back: int = 0) -> Array:
    """Each material is one continuous pattern. Turning it block by block would show as squares."""
    present = np.bincount(materials.ravel(), minlength=len(MATERIALS)) > 0
    textures = np.stack(
        [own_texture(MATERIALS[index], scene.settings.ground.textures) for index in np.flatnonzero(present)]
    )
    column, row = (
        (np.floor(each * SPRITE_TEXELS_PER_METRE + 0.01).astype(int) - back) % TEXTURE_SIDE for each in (x, z)
    )
    return np.asarray(textures[(np.cumsum(present) - 1)[materials], row, column])


def _printed(
    scene: FlatScene, first: Ints, second: Ints, share: Floats, x: Floats, z: Floats, weather: Floats, is_shadowed: Mask
) -> Floats:
    greys = [
        printed_material(each, _texels(scene, each, x, z), _texels(scene, each, x, z, 1), weather)
        for each in (first, second)
    ]
    lattice = FORM_LATTICE / scene.zoom
    slope = bilinear(
        scene.world.fields[..., 6:], *in_cells(scene, (x // lattice + 0.5) * lattice, (z // lattice + 0.5) * lattice)
    )
    return (greys[0] + (greys[1] - greys[0]) * share) * form_and_shadow(scene, slope, is_shadowed)


def _textured(scene: FlatScene, materials: Ints, x: Floats, z: Floats, weather: Floats) -> tuple[Array, Floats]:
    tone, ramp, plain_tone, plain_ramp = np.moveaxis(_texels(scene, materials, x, z), -1, 0)
    strength = min(scene.zoom / SPRITE_TEXELS_PER_METRE, 1) * np.where(
        materials == _GRASS, scene.settings.ground.texture, 1
    )
    is_plain = (strength < 0.6) & (ramp != plain_ramp)
    shown = (plain_tone + (tone.astype(np.float32) - plain_tone) * strength * ~is_plain) / TONE_STEPS
    weathered = np.where(
        materials == _GRASS, weather, np.where(materials == _SNOWFIELD, np.minimum(weather, 0), 0.6 * weather)
    )
    return np.where(is_plain, plain_ramp, ramp), shown + weathered


def _crags(scene: FlatScene, x: Floats, z: Floats, fields: Floats, materials: Ints) -> tuple[Mask, Floats]:
    """Worked out only where the land is steep."""
    land, amount, slope = scene.world.land, scene.settings.ground.crags, fields[..., 6:].astype(np.float32)
    if not (land.is_smooth and amount):
        return np.zeros((), bool), np.zeros(())
    is_steep = ((slope**2).sum(-1) > least_slope(amount) ** 2) & (materials != _DIRT)
    is_rock, tone = np.zeros(is_steep.shape, bool), np.zeros(is_steep.shape, np.float32)
    if is_steep.any():
        x, z = (each[is_steep] for each in np.broadcast_arrays(x, z))
        u, v = in_cells(scene, x, z)
        height = land.sample(land.levels, (u + land.first[0]) * CELL, (v + land.first[1]) * CELL) * land.step
        is_rock[is_steep], tone[is_steep] = crags(
            scene.world.ground.lattice, amount, x, z, height, slope[is_steep], fields[is_steep, 1]
        )
    return is_rock, tone


def light_shift(scene: FlatScene, slope: Floats, is_shadowed: Mask) -> Floats:
    """The twin of shaders/lib/light.glsl."""
    light, sun = scene.settings.light, scene.sun
    upward = 1 / np.sqrt(1 + (slope**2).sum(-1))
    diffuse = (sun.band_direction[1] - slope @ np.array(sun.band_direction[::2])) * upward + BOUNCE * (1 - upward)
    level = band_level(diffuse, light.bands) * (0.5 + 0.5 * sun.presence)
    strength = light.sun.strength
    level = level * (AMBIENT_FORM * (1 - strength) + (1 - is_shadowed * light.shadows * sun.presence) * strength)
    shift = tone_shift(level) + light.ambient * (1 - level * strength)
    return np.maximum(shift if light.bands.softness else settled(shift), light.ambient - SHADE_TONES)


def _lit(scene: FlatScene, ramp: Array, tone: Floats, shift: Floats, local: Local) -> Floats:
    everywhere = scene.settings.ground.tone
    if scene.settings.look.traits.has_palette:
        steps = np.where((ramp == GROUND) | (ramp == SNOW), COLUMNS_PER_TONE, 1)
        tone = np.floor(tone * steps + 0.4) / steps
    brushed = np.where(ramp == GROUND, local.tone, everywhere + np.trunc(local.tone - everywhere))
    return scene.colouring.blended(ramp + local.first_ramp, tone + shift + brushed)


def _water(scene: FlatScene, fields: Floats, is_shadowed: Mask, first_ramp: Array) -> Floats:
    water = scene.settings.water
    is_foam = fields[..., 0] < 0.5 + 0.35 * water.foam
    tone = np.where(is_foam, 4, settled(3.4 - 2.2 * water.depth * smoothstep(0.5, 1.05, fields[..., 1])))
    tone = tone + 0.5 * light_shift(scene, np.zeros(2), is_shadowed)
    if scene.settings.look.traits.is_grey:
        return 255 * printed_water(tone, is_foam)[..., None]
    return scene.colouring.blended(np.where(is_foam, SNOW, WATER) + first_ramp, tone)


def _haze(scene: FlatScene, x: Floats, z: Floats) -> Floats:
    land = scene.world.land
    if land.is_absent:
        return np.ones(np.broadcast_shapes(x.shape, z.shape))
    if scene.has_horizon:
        return smoothstep(*HORIZON_HAZE, np.hypot(x, z) / land.high[0])
    return np.asarray(~land.contains(x, z), float)


def ground_layer(scene: FlatScene, x: Floats, z: Floats, thresholds: Floats, is_shadowed: Mask) -> Layer:
    """`x` is a row, and `z` a column."""
    settings, land, (u, v) = scene.settings, scene.world.land, in_cells(scene, x, z)
    has_palette, fields = settings.look.traits.has_palette, bilinear(scene.world.fields, u, v)
    local = scene.local(x, z, thresholds, 0.3)
    weather, is_snowy = _weathering(scene, x, z, local.snow)
    first, second, share = cover_at(scene, x, z)
    is_crag, relief = _crags(scene, x, z, fields, first)
    if has_palette:
        first, share = np.where(share > 0.5 + (thresholds - 0.5) * 0.6 * local.dither, second, first), np.zeros(())
    is_wet = fields[..., 0] > 0.5
    if not land.is_smooth:
        folded = np.broadcast_arrays((u + land.first[0]) * CELL, (v + land.first[1]) * CELL)
        is_wet, is_cliff = land.is_wet_at(*folded), fields[..., 3] - land.level_at(*folded) > CLIFF_FOOT
        first, second = (np.where(is_cliff, ROCK, each) for each in (first, second))
    first, second = (np.where(is_snowy & _HOLDS_SNOW[each], _SNOWFIELD, each) for each in (first, second))
    first, second = (np.where(is_crag, ROCK, each) for each in (first, second))

    mirrored = np.stack(
        np.broadcast_arrays(
            *(
                np.clip(1 + np.minimum(each - a, b - each) / (4 * CELL), -1, 1)
                for each, a, b in zip((x, z), land.low, land.high, strict=True)
            )
        ),
        -1,
    )
    shift = light_shift(scene, fields[..., 6:] * mirrored, is_shadowed)

    def lit(materials: Ints) -> Floats:
        ramp, tone = _textured(scene, materials, x, z, weather)
        return _lit(scene, np.where(is_crag, _ROCK_RAMP, ramp), tone * ~is_crag + relief, shift, local)

    colour = lit(first)
    if share.any():
        colour += (lit(second) - colour) * share[..., None]
    if settings.ground.grade and not has_palette:
        colour = ground_grade(colour / 255, settings.ground.grade) * 255
    if settings.look.traits.is_grey:
        colour[...] = (
            255 * (1 + 0.2 * local.tone) * _printed(scene, first, second, share, x, z, weather, is_shadowed)
        )[..., None]
    if is_wet.any():
        colour = np.where(is_wet[..., None], _water(scene, fields, is_shadowed, local.first_ramp), colour)
    haze = _haze(scene, x, z)
    colour += (scene.colouring.tone("sky", np.array(FOG_TONE)) - colour) * haze[..., None]
    objects = np.where(is_wet, OBJECTS.index("water"), OBJECTS.index("ground")) * (haze < 1)
    turf = np.where(
        first == _GRASS,
        3 + weather,
        np.where(first == _HEATH, BASES["heath"][1], np.where(first == _FOREST, BASES["forest"][1], 2)),
    )
    return Layer(colour, np.broadcast_to(local.dither, first.shape), objects, first, turf, shift + local.tone)


def unlit_ground(scene: FlatScene, x: Floats, z: Floats) -> Floats:
    """The land's own colours, for a program that will light it itself."""
    local = scene.local(x, z, np.array(0.5), 0.3)
    weather, is_snowy = _weathering(scene, x, z, local.snow)
    first = cover_at(scene, x, z)[0]
    first = np.where(is_snowy & _HOLDS_SNOW[first], _SNOWFIELD, first)
    return _lit(scene, *_textured(scene, first, x, z, weather), np.zeros(()), local)
