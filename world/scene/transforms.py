"""A thing's turn, tilt, roll, size and stretch as one matrix, and back. The matrices act on rows of points."""

from collections.abc import Sequence

import numpy as np

from tonewright.projects.settings.things import Thing
from tonewright.world.arrays import Floats


def about(axis: int, degrees: Floats) -> Floats:
    """Anticlockwise, seen from that axis's positive end."""
    first, second, radians = (axis + 1) % 3, (axis + 2) % 3, np.radians(degrees)
    matrices = np.zeros((*np.shape(degrees), 3, 3))
    matrices[..., axis, axis] = 1
    matrices[..., first, first] = matrices[..., second, second] = np.cos(radians)
    matrices[..., first, second], matrices[..., second, first] = np.sin(radians), -np.sin(radians)
    return matrices


def rotations(turn: Floats, tilt: Floats, roll: Floats) -> Floats:
    return np.asarray(about(2, roll) @ about(0, tilt) @ about(1, turn))


def angles_of(rotation: Floats) -> tuple[float, float, float]:
    """The turn, tilt and roll. At a tilt of 90°, where the other two do the same, it is all turn."""
    level = float(np.hypot(rotation[2, 0], rotation[2, 2]))
    tilt = np.arctan2(-rotation[2, 1], level)
    turn, roll = (
        (np.arctan2(rotation[2, 0], rotation[2, 2]), np.arctan2(rotation[0, 1], rotation[1, 1]))
        if level > 1e-7
        else (np.arctan2(-rotation[0, 2], rotation[0, 0]), 0.0)
    )
    return float(np.degrees(turn) % 360), float(np.degrees(tilt)), float(np.degrees(roll))


def matrices_of(things: Sequence[Thing]) -> Floats:
    rows = np.reshape([(t.turn, t.tilt, t.roll, t.size, *t.stretch) for t in things], (-1, 7))
    return np.asarray((rows[:, 3:4] * rows[:, 4:])[..., None] * rotations(*rows[:, :3].T))
