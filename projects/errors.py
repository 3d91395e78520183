"""Errors whose message is written for the user."""

from collections.abc import Iterable
from difflib import get_close_matches


class TonewrightError(Exception):
    """Bad input or a missing facility. The message names the file or key and the cause."""


class SettingError(TonewrightError):
    """A setting's name or value is not acceptable."""


class TonewrightWarning(UserWarning):
    """Something was not as asked, and the work went on without it."""


def suggestion(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown word: the nearest known one, or else all of them."""
    options = list(known)
    nearest = get_close_matches(word, options, n=1)
    return f"did you mean {nearest[0]}?" if nearest else f"choose from {', '.join(options)}"
