"""Safe access to ufbx's objects. This runs in a child process."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

import numpy as np

from tonewright.world.arrays import Array, Floats

_KEPT: list[object] = []


def held(value: Any) -> Any:
    """ufbx 0.0.5 crashes once one of its objects has been dropped, so each is kept until the process ends."""
    _KEPT.append(value)
    is_native = type(value).__module__.startswith("ufbx") and not isinstance(value, tuple | int)
    return Handle(value) if is_native else value


class Handle:
    """Stands for an object of ufbx, and holds whatever is reached through it."""

    def __init__(self, native: Any) -> None:
        self.native = native

    def __getattr__(self, name: str) -> Any:
        return held(getattr(self.native, name))

    def __len__(self) -> int:
        return len(self.native)

    def __bool__(self) -> bool:
        return not hasattr(self.native, "__len__") or len(self) > 0

    def __getitem__(self, index: int) -> Any:
        return held(self.native[index])

    def __iter__(self) -> Iterator[Any]:
        return (self[index] for index in range(len(self)))


def array(items: Handle, kind: type[np.generic], width: int = 1) -> Array:
    """A list of numbers, or of tuples of that width."""
    _KEPT.append(values := iter(items.native))
    if width == 1:
        return np.fromiter(values, kind, len(items))
    return np.fromiter(chain.from_iterable(values), kind, len(items) * width).reshape(-1, width)


def matrix(columns: Any) -> Floats:
    return np.vstack([np.array(columns, float).T, (0, 0, 0, 1)])
