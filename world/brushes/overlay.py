"""Where there is paint, for showing as an overlay."""

import numpy as np

from tonewright.projects.paintmap import FULL, Box
from tonewright.projects.settings.paint import DETAIL, LAND, Paint, detail_of
from tonewright.world.arrays import Floats


def _amounts(paint: Paint, layer: str, box: Box) -> Floats:
    if detail_of(layer) == DETAIL:
        return np.asarray(paint.map_of(layer).read(box)[..., 0] / np.float32(FULL))
    samples = paint.map_of(layer).read(
        Box(box.left // DETAIL, box.top // DETAIL, box.right // DETAIL + 1, box.bottom // DETAIL + 1)
    )
    signs = np.where((samples[..., 0] == 0) & (layer == LAND), 0.5 * (samples[..., -1] > 0), np.sign(samples[..., 0]))
    spread: Floats = signs.astype(np.float32).repeat(DETAIL, 0).repeat(DETAIL, 1)
    return spread[box.top % DETAIL :, box.left % DETAIL :][: box.shape[0], : box.shape[1]]


def overlay_amounts(paint: Paint, only: str | None, box: Box) -> Floats:
    """The strongest paint at each sample, of one layer or of all that show."""
    strongest = np.zeros(box.shape, np.float32)
    for layer in paint.layers:
        if layer == only or (only is None and paint.weight_of(layer)):
            amounts = _amounts(paint, layer, box)
            strongest = np.where(np.abs(amounts) > np.abs(strongest), amounts, strongest)
    return strongest.astype(np.float16)[..., None]
