"""Matrices and quaternions, many at a time."""

import numpy as np

from tonewright.world.arrays import Floats

_FAR = 64  # times its own size from the origin, past which single precision would coarsen a model


def composed(translations: Floats, rotations: Floats, scales: Floats) -> Floats:
    """Each argument has one row, or a row for each matrix."""
    cross = np.cross(np.eye(3), rotations[:, None, :3])
    turns = (np.eye(3) + 2 * rotations[:, 3, None, None] * cross + 2 * cross @ cross) * scales[:, None]
    matrices = np.tile(np.eye(4), (max(len(turns), len(translations)), 1, 1))
    matrices[:, :3, :3], matrices[:, :3, 3] = turns, translations
    return matrices


def unit_length(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-30))


def decomposed(matrices: Floats) -> tuple[Floats, Floats, Floats]:
    """The translations, rotations and scales. Shear is lost, and a mirror becomes a negative scale in x."""
    turns = np.nan_to_num(matrices[:, :3, :3]).clip(-1e30, 1e30)
    scales = np.linalg.norm(turns, axis=1)
    scales[:, 0] *= np.where(np.linalg.det(turns) < 0, -1, 1)
    turns = turns / np.where(scales == 0, 1, scales)[:, None]
    # The products of the quaternion's components with one another, times 4. Any row is a multiple of the
    # quaternion, and the row with the largest diagonal is the most precise.
    trace, products = np.trace(turns, axis1=1, axis2=2), np.empty((len(turns), 4, 4))
    products[:, :3, :3] = turns + turns.swapaxes(1, 2) + (1 - trace)[:, None, None] * np.eye(3)
    products[:, 3, :3] = products[:, :3, 3] = (turns - turns.swapaxes(1, 2))[:, [2, 0, 1], [1, 2, 0]]
    products[:, 3, 3] = 1 + trace
    best = np.diagonal(products, axis1=1, axis2=2).argmax(1)
    return matrices[:, :3, 3], unit_length(products[np.arange(len(best)), best]), scales


def quaternion_product(first: Floats, second: Floats) -> Floats:
    """The rotation that turns by `second` and then by `first`. They are broadcast against each other."""
    a, s, b, t = first[..., :3], first[..., 3:], second[..., :3], second[..., 3:]
    return np.concatenate([s * b + t * a + np.cross(a, b), s * t - (a * b).sum(-1, keepdims=True)], -1)


def slerp(start: Floats, end: Floats, share: Floats) -> Floats:
    """Between rows of rotations, the short way round. `share` is a column."""
    cosine = (start * end).sum(-1, keepdims=True)
    turn = np.arccos(np.minimum(np.abs(cosine), 1)) / np.pi
    weights = (1 - share) * np.sinc((1 - share) * turn), share * np.sinc(share * turn)  # unlike sin, safe at no turn
    return unit_length(weights[0] * start + np.copysign(weights[1], cosine) * end)


def moved_points(matrices: Floats, points: Floats) -> Floats:
    """The matrices are broadcast against the points."""
    moved: Floats = np.einsum("...ij,...j->...i", matrices[..., :3, :3], points)
    moved += matrices[..., :3, 3]
    return moved


def moved_normals(matrices: Floats, normals: Floats) -> Floats:
    """Not to length. Cofactors turn a normal as the inverse transpose does, and exist for any matrix."""
    turns = matrices[..., :3, :3]
    cofactors = np.cross(turns[..., [1, 2, 0], :], turns[..., [2, 0, 1], :])
    signs = np.where(np.linalg.det(turns) < 0, -1, 1)[..., None, None]
    return np.asarray(np.einsum("...ij,...j->...i", cofactors * signs, normals))


def far_offset(low: Floats, high: Floats) -> Floats:
    """What to take from the points in a box so that single precision keeps their detail. For most boxes, nothing."""
    return np.where(np.abs(low) > _FAR * (high - low).max(), low, 0)
