"""The one way to cache: a stage is a function, and runs again only when its arguments change."""

from collections import Counter
from collections.abc import Callable, Hashable
from itertools import compress
from operator import is_not
from typing import Any, TypeVar, TypeVarTuple

import numpy as np

Result = TypeVar("Result")
Inputs = TypeVarTuple("Inputs")


def same(kept: Any, given: Any) -> bool:
    """Arrays are compared by identity, since stages hand out the same one until it changes."""
    if kept is given:
        return True
    if type(kept) is tuple and type(given) is tuple:
        return _all_same(kept, given)
    return not (isinstance(kept, np.ndarray) or isinstance(given, np.ndarray)) and bool(kept == given)


def _all_same(kept: tuple[Any, ...], given: tuple[Any, ...]) -> bool:
    if len(kept) != len(given):
        return False
    if not any(map(is_not, kept, given)):
        return True
    for old, new in compress(zip(kept, given), map(is_not, kept, given)):  # noqa: B905, SIM110  (this is called often)
        if not same(old, new):
            return False
    return True


class Cache:
    """Keeps each stage's last result. A stage sees nothing but its arguments, so it depends on exactly those."""

    def __init__(self) -> None:
        self._used: dict[object, tuple[Any, Any]] = {}
        self._unused: dict[object, tuple[Any, Any]] = {}  # since the last sweep
        self.builds: Counter[str] = Counter()

    def run(self, stage: Callable[[*Inputs], Result], *inputs: *Inputs, slot: Hashable = None) -> Result:
        """`slot` keeps apart the results of a stage that runs once for each of many parts."""
        key = stage if slot is None else (stage, slot)
        last = self._used.get(key) or self._unused.get(key)
        result: Result
        if last and _all_same(last[0], inputs):
            result = last[1]
        else:
            result = stage(*inputs)
            self.builds[stage.__name__] += 1
        self._used[key] = (inputs, result)  # the newest, since next time they will likely be the very same objects
        return result

    def part(self, name: str) -> "Cache":
        """For a stage that runs stages of its own. They are not swept away while it is skipped."""
        return self.run(Cache, slot=name)

    def sweep(self) -> None:
        """Forgets whatever has not been asked for since the last sweep."""
        self._unused, self._used = self._used, {}
