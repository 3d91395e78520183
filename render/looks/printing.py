"""The print look on OpenGL."""

import numpy as np

from tonewright.projects.settings.printing import PrintLook
from tonewright.render.camera import Pair
from tonewright.render.gpu import Gpu, Target
from tonewright.render.job import Job, steady
from tonewright.render.looks.texels import develop_and_upscale, developed, overlay_texture, placing
from tonewright.render.program import Values
from tonewright.world.colour.halftone import PrintLayout, ink_colours, screen_thresholds, tone_table
from tonewright.world.colour.spaces import luma


def print_values(gpu: Gpu, look: PrintLook, output: Pair, day: float) -> Values:
    press = PrintLayout.of(look, output)
    return {
        "print_tones": gpu.kept(
            "print tones", (look, day), lambda: gpu.new_texture(tone_table(look, day)[None, :, None])
        ),
        "print_screen": gpu.kept(
            "screen",
            (look.dot, press.cell),
            lambda: gpu.new_texture(screen_thresholds(look.dot, press.cell)[..., None]),
        ),
        "print_inks": gpu.kept("inks", look.ramp, lambda: gpu.new_texture(ink_colours(look)[None])),
        "print_frame": (*press.origin, *press.size),
        "print_grain_amount": press.grain,
        "print_vignette": press.vignette,
        "print_corner": press.corner,
        "print_reach": press.reach,
        "print_blur": press.blur,
        "print_softening": press.softening,
        "look_print_tint": look.tint,
    }


@steady
def _press_values(job: Job) -> Values:
    return print_values(job.gpu, job.project.look.print, job.framing.shot.size, job.values["day_share"])


@steady
def print_sky(job: Job) -> float:
    return float(luma(np.array(job.values["fog_colour"])) * job.values["scene_exposure"])


def _grey_scene(job: Job) -> Values:
    return {
        **placing(job),
        "developed": developed(job, "scene", job.frame, "looks/print_grey.frag", {}),
        "overlays": overlay_texture(job),
        "print_sky": print_sky(job),
    }


def _print(job: Job, picture: Target) -> None:
    gpu, values = job.gpu, {**_grey_scene(job), **_press_values(job)}
    (width, height), reach = picture.framebuffer.size, values["print_reach"]
    screened = gpu.target("screened", (width + 2 * reach, height + 2 * reach))
    gpu.fill(screened, "looks/print_screen.frag", values)
    gpu.fill(picture, "looks/print.frag", values | {"screened": screened.texture})


def draw_print(job: Job, picture: Target) -> None:
    if job.framing.shot.view == "paint":  # a tint would be lost in the inks
        develop_and_upscale(job, picture, "looks/plain.frag", {})
    elif job.framing.shot.view == "unprinted":
        job.gpu.fill(picture, "looks/print_input.frag", _grey_scene(job))
    else:
        _print(job, picture)
