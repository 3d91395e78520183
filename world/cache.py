"""Remembers what was built from what."""

from collections import Counter
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, TypeVarTuple

import numpy as np

Result = TypeVar("Result")
Inputs = TypeVarTuple("Inputs")


def same(kept: object, given: object) -> bool:
    """Arrays are compared by identity, since stages hand out the same one until it changes."""
    if kept is given:
        return True
    if isinstance(kept, tuple) and isinstance(given, tuple):
        return len(kept) == len(given) and all(map(same, kept, given))
    return not isinstance(kept, np.ndarray) and kept == given


class Cache:
    """Runs a stage only when its arguments differ from the last few times.

    A stage is a pure function. It sees nothing but its arguments, so it depends on exactly the settings it reads.
    """

    def __init__(self, keep: int = 1) -> None:
        self._keep = keep
        self._results: dict[tuple[object, Hashable], list[tuple[Any, Any]]] = {}
        self.builds: Counter[str] = Counter()

    def run(self, stage: Callable[[*Inputs], Result], *inputs: *Inputs, slot: Hashable = None) -> Result:
        """`slot` keeps apart the results of a stage that runs once for each of many parts."""
        recent = self._results.get((stage, slot), [])
        found = next((entry for entry in recent if same(entry[0], inputs)), None)
        result: Result = found[1] if found else stage(*inputs)
        self.builds[stage.__name__] += not found
        # The newest arguments are kept, since next time they will likely be the very same objects.
        self._results[stage, slot] = [(inputs, result), *(other for other in recent if other is not found)][
            : self._keep
        ]
        return result

    def keep_slots(self, stage: Callable[..., object], slots: set[Any]) -> None:
        self._results = {key: value for key, value in self._results.items() if key[0] is not stage or key[1] in slots}
