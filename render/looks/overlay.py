"""The paint view: the finished picture, tinted where there is paint."""

import numpy as np

from tonewright.projects.paintmap import FULL, Box
from tonewright.projects.settings.paint import DETAIL, LAND, WATER, Paint
from tonewright.render.gpu import Texture
from tonewright.render.job import Job
from tonewright.render.passes.paint import placing
from tonewright.world.arrays import Floats


def _amounts(paint: Paint, layer: str, box: Box) -> Floats:
    if layer not in (LAND, WATER):
        return np.asarray(paint.map_of(layer).read(box)[..., 0] / np.float32(FULL))
    corners = Box(box.left // DETAIL, box.top // DETAIL, box.right // DETAIL + 1, box.bottom // DETAIL + 1)
    first, second = np.moveaxis(paint.map_of(layer).read(corners), -1, 0)
    signs = np.where((first == 0) & (layer == LAND), 0.5 * (second > 0), np.sign(first)).astype(np.float32)
    spread: Floats = signs.repeat(DETAIL, 0).repeat(DETAIL, 1)
    return spread[box.top % DETAIL :, box.left % DETAIL :][: box.shape[0], : box.shape[1]]


def overlay_amounts(paint: Paint, only: str | None, box: Box) -> Floats:
    """The strongest paint at each sample, of one layer or of all that show."""
    strongest = np.zeros(box.shape, np.float32)
    for layer in paint.layers:
        if layer == only or (only is None and paint.weight_of(layer)):
            amounts = _amounts(paint, layer, box)
            strongest = np.where(np.abs(amounts) > np.abs(strongest), amounts, strongest)
    return strongest.astype(np.float16)[..., None]


def with_overlay(job: Job, developed: Texture) -> Texture:
    box = job.world.land.detailed_box(DETAIL)
    amounts = job.stages.run(overlay_amounts, job.project.paint, job.framing.shot.layer, box)
    values = {"overlay": job.gpu.table("overlay", amounts, smooth=True), "overlay_placing": placing(box, DETAIL)}
    target = job.gpu.target("overlaid", developed.size)
    job.gpu.fill(
        target.framebuffer, "overlay.frag", job.values | job.frame.values() | values | {"developed": developed}
    )
    return target.texture
