"""Errors whose message is written for the user."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches


class TonewrightError(Exception):
    """Bad input or a missing facility. The message names the file or key and the cause."""


class SettingError(TonewrightError):
    """A setting's name or value is not acceptable."""


class TonewrightWarning(UserWarning):
    """Something was not as asked, and the work went on without it."""


@contextmanager
def explaining_system_errors() -> Iterator[None]:
    """Turns an `OSError` into a `TonewrightError`, at entry points.

    Even `Path.exists` can fail, in a forbidden folder.
    """
    try:
        yield
    except OSError as error:
        cause = error.strerror or str(error)
        raise TonewrightError(f"{error.filename}: {cause}" if error.filename else cause) from error


def suggestion(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown word: the nearest known one, or else all of them."""
    options = list(known)
    nearest = get_close_matches(word, options, n=1)
    return f"did you mean {nearest[0]}?" if nearest else f"choose from {', '.join(options)}"
