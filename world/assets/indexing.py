"""Makes corners share vertices."""

from collections.abc import Iterator

import numpy as np

from tonewright.world.arrays import Array, Ints

_BATCH = 1 << 13


def batches(count: int) -> Iterator[slice]:
    """Rows to work on at once, few enough that what is made on the way takes little memory."""
    return (slice(start, min(start + _BATCH, count)) for start in range(0, count, _BATCH))


def compacted(triangles: Ints, count: int) -> tuple[Ints, Ints]:
    """Which of `count` vertices are used, and the triangles as indices into those."""
    if triangles.size and not 0 <= triangles.min() <= triangles.max() < count:
        raise ValueError("a triangle names a vertex that is not there")
    if count > 8 * triangles.size:
        used, renumbered = np.unique(triangles, return_inverse=True)
        return used, renumbered.astype(np.uint32)
    is_used = np.zeros(count, bool)
    is_used[triangles] = True
    return np.flatnonzero(is_used), (np.cumsum(is_used, dtype=np.uint32) - np.uint32(1))[triangles]


def distinct_rows(*columns: Array) -> tuple[Ints, Ints]:
    """The first of each set of rows that are equal in every column, and which set each row is in."""
    order = np.lexsort(columns)
    is_new = np.zeros(len(order), bool)
    is_new[:1] = True
    for column in columns:
        ordered = column[order]
        is_new[1:] |= ordered[1:] != ordered[:-1]
    which = np.empty(len(order), np.uint32)
    which[order] = np.cumsum(is_new, dtype=np.uint32) - np.uint32(1)
    return order[is_new], which


def groups(labels: Ints) -> list[Ints]:
    """The rows that have each label, lowest label first."""
    order = np.argsort(labels, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(labels[order])) + 1) if len(order) else []
