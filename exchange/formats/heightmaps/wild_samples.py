"""Finds the few bad samples that would flatten a heightmap, and tells them from real peaks and mesas.

A real peak has slopes, so no gap parts its heights from the rest. A mesa has that gap, but covers some ground.
"""

import numpy as np

from tonewright.exchange.formats.heightmaps.heights import Heightmap
from tonewright.world.arrays import Floats, Ints, Mask, row_bands
from tonewright.world.land.tilemap import channel_means

_GAP = 2  # times the range of the land that is left
_LARGEST_GROUP = 8  # touching samples; a square of nine is a landform
_MOST = 2**16


def _greatest(kept: Floats, more: Floats, count: int) -> Floats:
    """The `count` greatest values of both arrays, in rising order."""
    more = more[more > kept[0]] if len(kept) == count else more
    return np.sort(np.append(kept, more))[-count:] if len(more) else kept


def _cuts(greatest: Floats, bottom: float) -> Floats:
    """The heights that have a wide gap above them. Flat land has no relief to lose, and so has none."""
    relief = greatest[:-1] - bottom
    return np.asarray(greatest[:-1][(relief > 0) & (np.diff(greatest) > _GAP * relief)])


def _in_small_groups(places: Ints) -> Mask:
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components
    from scipy.spatial import KDTree

    touching = KDTree(places).query_pairs(1.5, output_type="ndarray")
    _, groups = connected_components(coo_array((np.ones(len(touching)), touching.T), (len(places),) * 2), False)
    return np.asarray(np.bincount(groups)[groups] <= _LARGEST_GROUP)


def _outside(found: Heightmap, low: float, high: float) -> Ints:
    places = []
    for rows in row_bands(*found.voids.shape):
        heights = channel_means(found.samples[rows])
        is_outside = ((heights < low) | (heights > high)) & ~found.voids[rows]
        places.append(np.argwhere(is_outside) + np.array([rows.start, 0]))
    return np.vstack(places)


def wild_samples(found: Heightmap) -> Ints:
    """The (row, column) of each outlier: a spike or pit of a few samples, far outside the range of the rest."""
    size = found.voids.size - int(np.count_nonzero(found.voids))
    count = min(max(size // 200, min(size // 16, 32)), _MOST) + 1
    highest: Floats = np.empty(0)
    deepest: Floats = np.empty(0)  # negated, so that pits are found as spikes are
    for heights in map(channel_means, found.known()):
        highest, deepest = _greatest(highest, heights, count), _greatest(deepest, -heights, count)
    above, below = _cuts(highest, -deepest[0]), _cuts(deepest, -highest[0])
    if not len(above) + len(below):
        return np.empty((0, 2), int)
    top, bottom = above.min(initial=highest[-1]), -below.min(initial=deepest[-1])
    places = _outside(found, bottom, top)
    heights = channel_means(found.samples[tuple(places.T)])
    is_wild = np.zeros(len(places), bool)
    for is_beyond in (*(heights > cut for cut in above), *(-heights > cut for cut in below)):
        is_wild[is_beyond] |= _in_small_groups(places[is_beyond])
    # What was spared is part of the land, and beside a tall mesa a small spike flattens nothing.
    top, bottom = heights[~is_wild].max(initial=top), heights[~is_wild].min(initial=bottom)
    return np.asarray(places[is_wild & (np.maximum(heights - top, bottom - heights) > top - bottom)])
