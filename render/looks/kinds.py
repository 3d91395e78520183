"""The looks, by `look.kind`, and the debug views that stand in for them."""

from collections.abc import Callable

from tonewright.render.gpu import Target
from tonewright.render.job import Job, steady
from tonewright.render.looks.printing import draw_print
from tonewright.render.looks.texels import develop_and_upscale
from tonewright.render.program import Values
from tonewright.shaders.constants import FINISHED_VIEWS, VIEWS
from tonewright.world.colour.colouring import colouring_of
from tonewright.world.colour.palette import candidate_lookup


def draw_plain(job: Job, picture: Target) -> None:
    develop_and_upscale(job, picture, "looks/plain.frag", {})


@steady
def palette_values(job: Job) -> Values:
    gpu, weight = job.gpu, job.project.look.pixel.chroma_weight
    palette = colouring_of(job.project, job.cache).palette
    assert palette is not None
    return {
        "palette": gpu.kept("palette", palette, lambda: gpu.new_texture(palette[None])),
        "palette_candidates": gpu.kept(
            "candidates", (palette, weight), lambda: gpu.new_volume(candidate_lookup(palette, weight))
        ),
    }


def draw_pixel(job: Job, picture: Target) -> None:
    develop_and_upscale(job, picture, "looks/pixel.frag", palette_values(job))


def draw_debug_view(job: Job, picture: Target) -> None:
    framing = job.framing
    rise = max(-framing.axes[2, 1], 0.25)
    span = framing.shot.size[1] / framing.pixels_per_metre * framing.axes[1, 1] / rise + 24
    if framing.shot.is_isolated:
        span = framing.shot.size[1] / framing.pixels_per_metre
    middle = float(framing.axes[2] @ job.project.camera.target)
    develop_and_upscale(
        job, picture, "looks/inspect.frag", {"view": VIEWS.index(framing.shot.view), "depth_span": (middle, span)}
    )


LOOKS: dict[str, Callable[[Job, Target], None]] = {"pixel": draw_pixel, "print": draw_print, "plain": draw_plain}


def apply_look(job: Job) -> None:
    job.picture = job.gpu.target("picture", job.framing.region.size)
    look = LOOKS[job.project.look.kind] if job.framing.shot.view in FINISHED_VIEWS else draw_debug_view
    look(job, job.picture)
