"""The print look on OpenGL."""

from tonewright.projects.settings.printing import PrintLook
from tonewright.render.camera import Pair
from tonewright.render.gpu import Gpu, Target, Values
from tonewright.render.job import Job
from tonewright.render.looks.texels import develop_and_upscale, developed, overlay_texture, placing
from tonewright.world.colour import luma
from tonewright.world.screen import Press, ink_colours, screen_thresholds, tone_table


def print_greys(gpu: Gpu, picture: Target, look: PrintLook, output: Pair, day: float, values: Values) -> None:
    """`values` holds the grey scene as `developed`, the overlays, and how both are placed."""
    press = Press.of(look, output)
    values = {
        **values,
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
    width, height = picture.framebuffer.size
    screened = gpu.target("screened", (width + 2 * press.reach, height + 2 * press.reach))
    gpu.fill(screened.framebuffer, "print_screen.frag", values)
    gpu.fill(picture.framebuffer, "print.frag", {**values, "screened": screened.texture})


def grey_scene(job: Job) -> Values:
    return {
        **placing(job),
        "developed": developed(job, "scene", job.frame, "print_grey.frag", {}),
        "overlays": overlay_texture(job),
        "print_sky": float(luma(job.values["fog_colour"])) * job.values["scene_exposure"],
    }


def draw_print(job: Job, picture: Target) -> None:
    if job.framing.shot.view == "paint":  # a tint would be lost in the inks
        develop_and_upscale(job, picture, "plain.frag", {})
    elif job.framing.shot.view == "unprinted":
        job.gpu.fill(picture.framebuffer, "print_input.frag", grey_scene(job))
    else:
        print_greys(
            job.gpu, picture, job.project.look.print, job.framing.shot.size, job.values["day_share"], grey_scene(job)
        )
