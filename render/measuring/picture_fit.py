"""Fits a source picture to a reference, in the looks that have no tone controls of their own."""

from itertools import product

import numpy as np

from tonewright.projects.settings.project import Project
from tonewright.render.flat.looks import FlatFrame, post_processed
from tonewright.render.measuring.tone_fit import Progress
from tonewright.render.tones import ink_shares, source_table, tone_distance
from tonewright.world.arrays import Bytes, Floats
from tonewright.world.cache import Cache
from tonewright.world.colour.palette import merged_palette
from tonewright.world.colour.spaces import luma, packed_colours, to_hex
from tonewright.world.scene.colours import colouring_of

_CANDIDATES, _SAMPLE = 400, (64, 64)
_CONTRASTS = (-0.4, -0.2, 0.0, 0.25, 0.5, 0.75)  # any flatter, and a picture washes out


def palette_from(reference: Bytes, size: int) -> list[str]:
    """Dark to light. A colour counts by the root of its share, so that accents outlast a plain background."""
    _, which, counts = np.unique(packed_colours(reference & np.uint8(0xF0)), return_inverse=True, return_counts=True)
    means = np.stack([np.bincount(which, channel) / counts for channel in reference.T], 1).round().astype(np.uint8)
    common = np.argsort(-counts, kind="stable")[:_CANDIDATES]
    palette = merged_palette(means[common], np.sqrt(counts[common]), size)
    return [to_hex(colour) for colour in palette[np.argsort(luma(palette))]]


def fitted_source(
    project: Project, picture: Bytes, levels: Bytes, target: Floats, progress: Progress
) -> tuple[float, float]:
    """A brightness and a contrast. Each try goes through the look, since a palette moves tones too."""
    sample = np.random.default_rng(0).choice(picture.reshape(-1, 3), _SAMPLE)
    colouring = colouring_of(project, Cache())
    tries, misses = list(product(np.linspace(-1, 1, 21).round(1).tolist(), _CONTRASTS)), []
    for index, tried in enumerate(tries):
        progress(index / len(tries))
        shares = ink_shares(post_processed(project.look, colouring, FlatFrame(source_table(*tried)[sample])), levels)
        levels_to_move = np.abs(np.cumsum(shares - target)).sum()  # which still guides where the two barely overlap
        misses.append(tone_distance(shares, target) + 0.2 * levels_to_move + 0.02 * np.abs(tried).sum())
    brightness, contrast = tries[int(np.argmin(misses))]
    return brightness, contrast
