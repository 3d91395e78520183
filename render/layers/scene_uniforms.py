"""What shaders are told of a scene, whatever the view and the moment."""

from collections.abc import Mapping
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

import numpy as np

from tonewright.projects.looks.pixel import DitherPattern
from tonewright.projects.schema import ANY_KEY, all_settings
from tonewright.projects.settings.life import RAMP_NAMES
from tonewright.projects.settings.light import MAX_BANDS, Bands
from tonewright.projects.settings.paint import DETAIL
from tonewright.render.layers.land_texels import CoverageTexels, FieldTexels, MaterialTexels
from tonewright.render.layers.paint_texels import PaintTexels, erase_channels
from tonewright.render.layers.texels import Table, Texels
from tonewright.world.arrays import Bytes, Floats
from tonewright.world.cache import Cache
from tonewright.world.colour.bands import band_edges
from tonewright.world.colour.colouring import FOG_TONE, TONES
from tonewright.world.colour.daylight import compass
from tonewright.world.colour.dither import thresholds
from tonewright.world.colour.halftone import daylight_share, scene_exposure
from tonewright.world.colour.lamplight import MAX_GLOW_TINTS, MAX_LAMP_TINTS, Tints, tint_of
from tonewright.world.colour.spaces import LUMA
from tonewright.world.scene.build import Scene
from tonewright.world.scene.settings import SECTIONS, SceneSettings

Uniforms = Mapping[str, Any]  # by their names in GLSL; numbers, and tuples of them
_NUMBERS = [
    spec.keys
    for spec in all_settings()
    if spec.kind in ("int", "float", "bool") and ANY_KEY not in spec.keys and spec.keys[0] in SECTIONS
]
_NAMES, _numbers_of = ["_".join(keys) for keys in _NUMBERS], attrgetter(*(".".join(keys) for keys in _NUMBERS))
_FOG_TEXEL = (RAMP_NAMES.index("sky"), TONES.tolist().index(FOG_TONE))
_DEPTH_TO_SPARE = 200.0  # metres, for sprites and birds
_ENDLESS = 1e9
_MOONLIGHT = 0.4


@dataclass(frozen=True, eq=False)
class SceneUniforms:
    numbers: Uniforms
    textures: Mapping[str, Texels]


def _padded(bands: Bands) -> list[tuple[float, ...]]:
    edges = (*band_edges(bands), *[1e9] * MAX_BANDS)
    return [edges[:4], edges[4:8]]


def setting_uniforms(settings: SceneSettings) -> dict[str, Any]:
    """Every number and switch, as `light_rays_height` for `light.rays.height`."""
    return dict(zip(_NAMES, _numbers_of(settings), strict=True)) | {"band_edges": _padded(settings.light.bands)}


def ray_strength(scene: Scene) -> float:
    settings, sun = scene.settings, scene.sun
    light = settings.light.sun.strength * settings.sky.shown * sun.presence * (1 if sun.is_day else _MOONLIGHT)
    return settings.light.rays.strength * settings.active_theme.haze * light


def _light(scene: Scene) -> dict[str, Any]:
    settings, sun, traits = scene.settings, scene.sun, scene.settings.look.traits
    day, toward, grade = daylight_share(settings.light.hour), sun.band_direction, settings.grade
    fog, exposure = scene.colouring.table[_FOG_TEXEL] / 255, scene_exposure(day) if traits.is_grey else 1
    return {
        "sun_direction": sun.direction,
        "band_direction": toward,
        "sun_presence": sun.presence,
        "cloud_slant": (toward[0] / toward[1], toward[2] / toward[1]),
        "ray_strength": ray_strength(scene),
        "hour_dark": (*grade.dark, grade.saturation),
        "hour_light": grade.light,
        "darkness": settings.darkness,
        "day_share": day,
        "scene_exposure": exposure,
        "fog_colour": tuple(fog.tolist()),
        "print_sky": float(fog @ LUMA) * exposure,
        "is_grey": traits.is_grey,
        "has_palette": traits.has_palette,
    }


def _land_and_weather(scene: Scene) -> dict[str, Any]:
    settings, land = scene.settings, scene.world.land
    heading, (first, last) = compass(settings.wind.direction)[::2], (settings.themes_shown[end] for end in (0, -1))
    reach = float(np.abs(scene.bounds).max() if land.is_absent else land.high[0])
    return {
        "land_first": land.first,
        "land_is_smooth": land.is_smooth,
        "terrain_step": land.step,
        "world_reach": _ENDLESS if land.is_absent else reach,
        "depth_reach": 4.5 * reach + _DEPTH_TO_SPARE,
        "has_horizon": scene.has_horizon,
        "horizon_stretch": scene.horizon_stretch,
        "theme_snows": (first.snow, last.snow),
        "theme_grasses": (first.grass, last.grass),
        **({} if settings.sky.shown else {"sky_clouds": 0.0, "light_clouds_cover": 0.0}),
        "wind_heading": heading,
        "wind_velocity": (heading[0] * settings.wind.speed, heading[1] * settings.wind.speed),
    }


def _dither_texels(pattern: DitherPattern) -> Floats:
    return thresholds(pattern).astype(np.float32)[..., None]


def _tint_uniforms(tints: Tints) -> dict[str, Any]:
    own = [tuple(tint_of(colour).tolist()) for colour in tints.glows + tints.lamps]
    spare = [own[0]] * (MAX_GLOW_TINTS + MAX_LAMP_TINTS - len(own))
    return {
        "lamp_tints": own + spare,
        "lamp_tint_range": (len(tints.glows), len(own)),
        "first_glow_tint": own[0],
        "last_glow_tint": own[max(len(tints.glows) - 1, 0)],
    }


def _lamplit_texels(tables: Bytes) -> Table:
    return Table(tables.reshape(-1, *tables.shape[2:]), is_smooth=True, kind="array")


def scene_uniforms(scene: Scene, from_above: bool, cache: Cache) -> SceneUniforms:
    settings, world, run = scene.settings, scene.world, cache.run
    paint, materials = run(PaintTexels, settings.paint, world.land.detailed_box(DETAIL)), set(world.ground.materials)
    prints_relief = settings.look.traits.is_grey and (settings.ground.brinks or settings.ground.crags)
    if from_above or prints_relief:  # both show rock where no tile is
        materials.add("rock")
    if any(theme.snow for theme in settings.themes_shown):
        materials.add("snow")
    tables = {
        "dither_pattern": run(_dither_texels, settings.look.pixel.pattern),
        "atlas": scene.atlas.pixels,
        "sprite_table": scene.atlas.table,
        "species_table": scene.species.table,
        "erase_channels": run(erase_channels, paint.names),
        "swatch_lookup": scene.styles.lookup,
        "swatch_styles": scene.styles.table,
        "outline_colours": scene.outline_colours,
    }
    textures: dict[str, Texels] = {
        **{name: run(Table, table, slot=name) for name, table in tables.items()},
        "noise_lattice": run(Table, world.ground.lattice, True, True, slot="noise"),
        "ramp_table": run(Table, scene.colouring.table, True, slot="ramps"),
        "land_fields": run(FieldTexels, world),
        "ground_coverage": run(CoverageTexels, world.ground),
        "material_textures": run(MaterialTexels, materials, settings.ground.textures),
        "paint_maps": paint,
    }
    numbers = setting_uniforms(settings) | _light(scene) | _land_and_weather(scene)
    if scene.colouring.lamplit is not None:
        numbers |= run(_tint_uniforms, scene.tints)
        textures["lamplit_table"] = run(_lamplit_texels, scene.colouring.lamplit)
    if scene.lamps:
        numbers["lamp_grid_placing"] = scene.lamps.grid_placing
        textures["lamp_grid"] = run(Table, scene.lamps.grid, slot="lamps")
    return SceneUniforms(numbers | {"paint_placing": paint.placing}, textures)
