"""The paint view: the finished picture, tinted where there is paint."""

from tonewright.projects.settings.paint import DETAIL
from tonewright.render.gpu import Texture
from tonewright.render.job import Job
from tonewright.render.passes.paint import placing
from tonewright.world.brushes.overlay import overlay_amounts


def with_overlay(job: Job, developed: Texture) -> Texture:
    box = job.world.land.detailed_box(DETAIL)
    amounts = job.cache.run(overlay_amounts, job.project.paint, job.framing.shot.layer, box)
    values = {"overlay": job.gpu.table("overlay", amounts, smooth=True), "overlay_placing": placing(box, DETAIL)}
    target = job.gpu.target("overlaid", developed.size)
    job.gpu.fill(target, "looks/overlay.frag", job.values | job.frame.values() | values | {"developed": developed})
    return target.texture
