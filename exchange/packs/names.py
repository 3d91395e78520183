"""Names for what an import adds."""

from collections.abc import Iterable
from itertools import count

_LONGEST = 50  # which leaves room for a number


def tidy(text: str) -> str:
    return "".join(filter(str.isprintable, text))[:_LONGEST].strip()


class Names:
    """Hands out names that differ from those taken, in any letter case."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._taken = {name.lower() for name in taken}

    def new(self, wanted: str, otherwise: str) -> str:
        stem = tidy(wanted) or otherwise
        names = (stem if number == 1 else f"{stem} {number}" for number in count(1))
        name = next(name for name in names if name.lower() not in self._taken)
        self._taken.add(name.lower())
        return name
