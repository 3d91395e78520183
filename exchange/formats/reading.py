"""What every reader needs."""

import json
import logging
import os
import struct
import warnings
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NoReturn
from urllib.parse import urlsplit
from xml.etree.ElementTree import ParseError

import numpy as np

from tonewright.exchange.formats.signatures import why_unread
from tonewright.exchange.writing.names import portable_path
from tonewright.projects.errors import TonewrightError, TonewrightWarning
from tonewright.projects.inputs import read_input
from tonewright.projects.limits import MAX_ASSET_BYTES

# These decoders log remarks on sound files, which Python would print for want of a handler.
for _library in ("imagecodecs", "tifffile"):
    logging.getLogger(_library).addHandler(logging.NullHandler())

# What a reader meets when a file's numbers or structure are not what its format promises.
_DAMAGE = (
    ArithmeticError,
    AttributeError,
    LookupError,
    ParseError,
    RecursionError,
    TypeError,
    ValueError,
    struct.error,
    zlib.error,
)
_FAILURES = (TonewrightError, *_DAMAGE)


Stamp = tuple[int, int, int] | None


def stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


@dataclass(frozen=True)
class Record:
    """The files that one read looked for, as they were just before it, and what it warned of."""

    files: dict[Path, Stamp] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    losses: list[str] = field(default_factory=list)  # why each companion that it went without could not be read

    def is_current(self) -> bool:
        return all(stamp(path) == then for path, then in self.files.items())


_RECORD: ContextVar[Record | None] = ContextVar("record", default=None)  # one a thread, as warning filters are not


@contextmanager
def recording(record: Record) -> Iterator[None]:
    token = _RECORD.set(record)
    try:
        yield
    finally:
        _RECORD.reset(token)


def read_bytes(path: Path, limit: int = MAX_ASSET_BYTES) -> bytes:
    if content := read_input(path, limit):
        return content
    raise TonewrightError(f"{path}: it is empty")


def text_of(content: bytes) -> str:
    return content.decode("utf-8-sig", "replace")


def _number(text: str) -> float:
    value = float(text)
    return int(value) if value.is_integer() and abs(value) < 2**53 else value


def _not_a_number(text: str) -> NoReturn:
    raise ValueError(f"it holds {text} in place of a number")


def json_of(content: bytes) -> Any:
    """Parses JSON, turning whole floats into integers, since a count or an index may be written as 3.0."""
    return json.loads(content, parse_float=_number, parse_constant=_not_a_number)


def _cause(error: Exception) -> str:
    return {KeyError: f"it lacks {error}", struct.error: "it ends too early"}.get(type(error), str(error)[:200])


@contextmanager
def reading(source: object, what: str) -> Iterator[None]:
    """Names the file in any error, and explains one that comes of damage, or of its being another kind of file."""
    try:
        with np.errstate(all="ignore"):
            yield
    except _FAILURES as error:
        if isinstance(error, TonewrightError) and str(error).startswith(f"{source}:"):
            raise
        if isinstance(source, Path) and (reason := why_unread(source, what)):
            raise TonewrightError(f"{source}: {reason}") from None
        if isinstance(error, TonewrightError):
            raise TonewrightError(f"{source}: {error}") from None
        raise TonewrightError(f"{source}: damaged, or not {what}: {_cause(error)}") from None


def _is_there(path: Path) -> bool:
    if record := _RECORD.get():
        record.files.setdefault(path, stamp(path))
    return os.path.isfile(path)  # noqa: PTH113, since Path raises for a name that is too long


def companion(path: Path, reference: str) -> Path:
    """Finds a file that another refers to.

    If its path is from another machine, differs in case or was changed for a bundle, it is sought nearby.
    """
    reference = reference.replace("\\", "/").removeprefix("file:///")
    if len(urlsplit(reference).scheme) > 1 or reference.startswith("//"):
        raise TonewrightError(f"{reference} is not a local file")
    named = Path(os.path.normpath(path.parent / reference))
    if _is_there(named):
        return named
    if (renamed := Path(os.path.normpath(path.parent / portable_path(reference)))) != named and stamp(renamed):
        named = renamed
    nearby = (each for folder in (named.parent, path.parent) if stamp(folder) for each in sorted(folder.glob("*")))
    return next((each for each in nearby if each.name.lower() == named.name.lower() and _is_there(each)), named)


@contextmanager
def optional(consequence: str) -> Iterator[None]:
    """Goes on, with a warning, without a companion that cannot be read."""
    try:
        yield
    except TonewrightError as error:
        if record := _RECORD.get():
            record.losses.append(str(error))
        warn(f"{error}. {consequence}")


@contextmanager
def expendable(source: object, what: str) -> Iterator[None]:
    """Goes on, with a warning, without a piece of a file that is damaged. A limit's refusal still stands."""
    try:
        yield
    except _DAMAGE as error:
        warn(f"{source}: {what} is damaged, and is left out: {_cause(error)}")


def warn(message: str) -> None:
    if record := _RECORD.get():
        record.warnings.append(message)
    else:
        warnings.warn(message, TonewrightWarning, stacklevel=2)
