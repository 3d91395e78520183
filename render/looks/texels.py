"""What looks that work texel by texel have in common: develop the frame and the sky, then scale by a whole number."""

import math

from tonewright.render.frame import Frame
from tonewright.render.gpu import Target, Texture, Values
from tonewright.render.job import Job
from tonewright.render.looks.overlay import with_overlay
from tonewright.world.dither import PATTERN_SIZE


def _developed(job: Job, name: str, frame: Frame, fragment: str, values: Values) -> Texture:
    target = job.gpu.target(f"developed {name}", frame.colour.size)
    job.gpu.fill(target.framebuffer, fragment, {**job.values, **frame.values(), **values})
    return target.texture


def _sky(job: Job) -> Frame:
    rows = math.ceil(job.framing.shot.size[1] / job.framing.scale)
    strip = job.gpu.target("backdrop", (PATTERN_SIZE, rows))
    job.gpu.fill(strip.framebuffer, "backdrop.frag", job.values | {"backdrop_rows": rows})
    return Frame.of_colour(job.gpu, strip.texture, job.project.look.pixel.dither)


def develop_and_upscale(job: Job, picture: Target, fragment: str, values: Values) -> None:
    framing = job.framing
    scene = _developed(job, "scene", job.frame, fragment, values)
    layers = {
        "developed": with_overlay(job, scene) if framing.shot.view == "paint" else scene,
        "backdrop": _developed(job, "sky", _sky(job), fragment, values),
    }
    placing = {"scale": framing.scale, "pixel_shift": framing.pixel_shift, "region_offset": framing.region.offset}
    job.gpu.fill(picture.framebuffer, "upscale.frag", layers | placing)
