"""What looks that work texel by texel have in common: develop the frame and the sky, then scale by a whole number."""

import math

import numpy as np

from tonewright.render.frame import Frame
from tonewright.render.gpu import Target, Texture
from tonewright.render.job import Job, steady
from tonewright.render.looks.overlay import with_overlay
from tonewright.render.program import Values, plain
from tonewright.shaders.constants import FINISHED_VIEWS
from tonewright.world.colour.dither import PATTERN_SIZE
from tonewright.world.overlays.sheet import overlays_of

_CLEAR = np.zeros((1, 1, 4), np.uint8)


def developed(job: Job, name: str, frame: Frame, fragment: str, values: Values) -> Texture:
    target = job.gpu.target(f"developed {name}", frame.colour.size)
    job.gpu.fill(target, fragment, {**job.values, **frame.values(), **values})
    return target.texture


@steady
def _developed_sky(job: Job, fragment: str, values: Values) -> Texture:
    rows = math.ceil(job.framing.shot.size[1] / job.framing.scale)
    strip = job.gpu.target("backdrop", (PATTERN_SIZE, rows))
    job.gpu.fill(strip, "sky/backdrop.frag", job.values | {"backdrop_rows": rows})
    return developed(
        job, "sky", Frame.of_colour(job.gpu, strip.texture, job.project.look.pixel.dither), fragment, values
    )


@steady
def _developed_overlays(job: Job, sheet: Texture, fragment: str, values: Values) -> Texture:
    return developed(job, "overlays", Frame.of_colour(job.gpu, sheet, job.project.look.pixel.dither), fragment, values)


def overlay_texture(job: Job) -> Texture:
    shot = job.framing.shot
    sheet = overlays_of(job.project, job.cache, shot.size, job.framing.scale, job.world.land, shot.time)
    return job.gpu.table("overlays", _CLEAR if sheet is None or shot.view not in FINISHED_VIEWS else sheet)


@steady
def placing(job: Job) -> Values:
    framing = job.framing
    return {"scale": framing.scale, "pixel_shift": plain(framing.pixel_shift), "region_offset": framing.region.offset}


def develop_and_upscale(job: Job, picture: Target, fragment: str, values: Values) -> None:
    framing, sheet = job.framing, overlay_texture(job)
    scene = developed(job, "scene", job.frame, fragment, values)
    layers = {
        "developed": with_overlay(job, scene) if framing.shot.view == "paint" else scene,
        "backdrop": _developed_sky(job, fragment, values),
        "overlays": _developed_overlays(job, sheet, fragment, values) if job.project.overlays else sheet,
        "has_palette": job.values["has_palette"],
    }
    job.gpu.fill(
        picture, "looks/upscale.frag" if job.project.overlays else "looks/upscale_bare.frag", {**layers, **placing(job)}
    )
