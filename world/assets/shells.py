"""Finds closed surfaces that face inward, such as the hull that gives a toon model its outline."""

import numpy as np

from tonewright.world.arrays import Array, Floats, Ints, Mask
from tonewright.world.assets.indexing import batches

_LEAST_VOLUME = 1e-6  # of area to the power 3/2; two cards back to back enclose nothing, but for rounding


def _welded(positions: Floats, parts: Ints) -> Ints:
    """Numbers the distinct places of each part, since a seam in normals or textures splits a vertex."""
    bits = (positions.astype(np.float32) + 0).view(np.uint32)  # adding turns -0 into 0
    hashes: Array = parts.astype(np.uint64)
    for axis in range(3):
        hashes = (hashes ^ hashes >> 29) * np.uint64(0x9E3779B97F4A7C15) + bits[:, axis]
    return np.unique(hashes, return_inverse=True)[1].astype(np.int32)


def _connected(corners: Ints, count: int) -> Ints:
    """For each of `count` vertices, the lowest that triangles join it to."""
    # scipy.sparse.csgraph does this too, but takes longer to import than most models take to read.
    labels = np.arange(count, dtype=np.int32)
    starts, ends = np.tile(corners[:, 0], 2), corners[:, 1:].T.ravel()
    while len(starts):
        np.minimum.at(labels, np.maximum(starts, ends), np.minimum(starts, ends))
        while not np.array_equal(further := labels[labels], labels):
            labels = further
        starts, ends = labels[starts], labels[ends]
        is_apart = starts != ends
        starts, ends = starts[is_apart], ends[is_apart]
    return labels


def inside_out(positions: Floats, parts: Ints, triangles: Ints) -> Mask:
    """Whether each triangle belongs to such a shell. `parts` is for each vertex, and a shell lies within one."""
    places = _welded(positions, parts)
    corners, count = places[triangles], int(places.max()) + 1
    shells = _connected(corners, count)[corners[:, 0]]
    # In a closed surface, each edge is run once each way. So a sum over the edges, of a random number that changes
    # sign with their direction, comes to zero.
    first, second = np.random.default_rng(0).integers(2**64, size=(2, count), dtype=np.uint64)
    gaps = np.zeros(count, np.uint64)
    for rows in batches(len(corners)):
        a, b = first[corners[rows]].T, second[corners[rows]].T
        np.add.at(gaps, shells[rows], a[0] * (b[1] - b[2]) + a[1] * (b[2] - b[0]) + a[2] * (b[0] - b[1]))
    closed, volumes, areas = np.flatnonzero(gaps[shells] == 0), np.zeros(count), np.zeros(count)
    for rows in batches(len(closed)):
        points = positions[triangles[closed[rows]]].astype(float)
        normals = np.cross(points[:, 1] - points[:, 0], points[:, 2] - points[:, 0])
        np.add.at(volumes, shells[closed[rows]], np.einsum("ni,ni->n", points[:, 0], normals) / 6)
        np.add.at(areas, shells[closed[rows]], np.linalg.norm(normals, axis=1) / 2)
    return np.asarray((volumes < -_LEAST_VOLUME * areas**1.5)[shells])
