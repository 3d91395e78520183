"""Gives shaders the settings, the camera, the sun, and the tables that hold colours and sprites."""

from operator import attrgetter
from typing import Any

import numpy as np

from tonewright.projects.schema import ANY_KEY, all_settings
from tonewright.projects.settings.life import RAMP_NAMES
from tonewright.projects.settings.light import MAX_BANDS, Bands
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.things import Thing
from tonewright.projects.settings.view import SPRITE_TEXELS_PER_METRE, DitherPattern
from tonewright.render.job import Job, steady
from tonewright.render.program import plain
from tonewright.render.tables import scene_tables
from tonewright.world.arrays import Floats
from tonewright.world.colour.bands import band_edges
from tonewright.world.colour.colouring import FOG_TONE, is_lamplit
from tonewright.world.colour.daylight import compass
from tonewright.world.colour.dither import thresholds
from tonewright.world.colour.halftone import daylight_share, scene_exposure
from tonewright.world.scene.lamps import MAX_LAMPS, lamp_bearers, lamps

_NUMBERS = ("int", "float", "bool")
_SETTINGS = {
    "_".join(spec.keys): attrgetter(spec.path)
    for spec in all_settings()
    if spec.kind in _NUMBERS and ANY_KEY not in spec.keys and spec.keys[0] != "export"
}
_NO_LAMP = (0.0,) * 4
_DEPTH_TO_SPARE = 200.0  # metres, for sprites and birds


def setting_values(project: Project) -> dict[str, Any]:
    """Every number of a project, as `light_rays_height` for `light.rays.height`."""
    return {name: read(project) for name, read in _SETTINGS.items()} | {"band_edges": _padded(project.light.bands)}


def _padded(bands: Bands) -> list[tuple[float, ...]]:
    edges = (*band_edges(bands), *[1e9] * MAX_BANDS)
    return [edges[:4], edges[4:8]]


def _light_values(project: Project) -> dict[str, Any]:
    day, is_print = daylight_share(project.light.hour), project.look.kind == "print"
    return {
        "lamp_rows": len(RAMP_NAMES) * len(project.themes_shown) * is_lamplit(project),
        "day_share": day,
        "scene_exposure": scene_exposure(day) if is_print else 1,
        "is_grey": is_print,
    }


@steady
def gather_settings(job: Job) -> None:
    framing, sun, wind = job.framing, job.sun, job.project.wind
    right, up, forward = framing.axes
    fog_start = round(float(forward @ job.project.camera.target), 3) + job.project.sky.fog_start
    job.values |= setting_values(job.project) | _light_values(job.project)
    job.share(
        {
            "camera_right": right,
            "camera_up": up,
            "camera_forward": forward,
            "camera_texels_per_metre": framing.texels_per_metre,
            "camera_centre": framing.centre,
            "camera_convergence": framing.convergence,
            "camera_eye": framing.eye,
            "fog_depths": (fog_start, fog_start + job.project.sky.fog_depth),
            "world_reach": float(job.world.land.high[0]),
            "from_above": framing.from_above,
            "is_isolated": framing.shot.is_isolated,
            "has_horizon": job.project.ground.edge == "horizon",
            "has_focus": job.project.look.kind == "print" or framing.shot.view == "focus",
            "has_palette": job.project.look.kind == "pixel",
            "backdrop_is_even": framing.from_above or job.project.ground.edge == "horizon",
            "wind_heading": compass(wind.direction)[::2],
            "cloud_slant": np.array(sun.band_direction)[::2] / sun.band_direction[1],
            "buffer_origin": framing.buffer_origin,
            "buffer_size": framing.buffer_size,
            "grid_origin": framing.grid_origin,
            "depth_reach": 4.5 * float(job.world.land.high[0]) + _DEPTH_TO_SPARE,
            "theme_snows": tuple(job.project.themes_shown[index].snow for index in (0, -1)),
            "theme_grasses": tuple(job.project.themes_shown[index].grass for index in (0, -1)),
            "sun_direction": sun.direction,
            "band_direction": sun.band_direction,
            "sun_presence": sun.presence,
            "rim_direction": (0.6 * float(right @ compass(sun.azimuth)), 0.8),
            "wind_velocity": np.array(compass(wind.direction))[::2] * wind.speed,
        }
    )


@steady
def _lamp_bearers(job: Job) -> tuple[Thing, ...]:
    return lamp_bearers(job.project)


def gather_moment(job: Job) -> None:
    clock, bearers = job.clock, _lamp_bearers(job)
    lights = [*map(tuple, lamps(bearers, job.project.camera, clock).tolist())] if bearers else []
    job.values |= {
        "seconds": clock.seconds,
        "water_seconds": clock.stepped(job.project.water.rate),
        "lamps": lights + [_NO_LAMP] * (MAX_LAMPS - len(lights)),
        "lamp_count": len(lights),
    }


def dither_texels(pattern: DitherPattern) -> Floats:
    return thresholds(pattern).astype(np.float32)[..., None]


@steady
def upload_tables(job: Job) -> None:
    project, gpu, run = job.project, job.gpu, job.cache.run
    colouring, atlas, job.filling = scene_tables(project, job.cache)
    job.sprite_sizes = atlas.table[:, 0, 2:] / SPRITE_TEXELS_PER_METRE
    job.values |= {
        "noise_lattice": gpu.table("noise", job.world.ground.lattice, smooth=True, repeat=True),
        "dither_pattern": gpu.table("dither", run(dither_texels, project.look.pixel.pattern)),
        "ramp_table": gpu.table("ramps", colouring.table, smooth=True),
        "fog_colour": plain(colouring.tone("sky", np.array(FOG_TONE)) / 255),
        "atlas": gpu.table("atlas", atlas.pixels),
        "sprite_table": gpu.table("sprites", atlas.table),
        "species_table": gpu.table("species", job.filling.table),
    }
