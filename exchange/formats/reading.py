"""What every reader needs."""

import struct
import warnings
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit
from xml.etree.ElementTree import ParseError

import numpy as np

from tonewright.projects.errors import TonewrightError, TonewrightWarning
from tonewright.projects.limits import MAX_ASSET_BYTES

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


def read_bytes(path: Path, limit: int = MAX_ASSET_BYTES) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise TonewrightError(f"{path}: cannot read: it is a folder or a device, not a file")
        if path.stat().st_size > limit:
            raise TonewrightError(f"{path}: larger than the limit of {limit >> 20} MB")
        return path.read_bytes()
    except OSError as error:
        raise TonewrightError(f"{path}: cannot read: {error.strerror}") from None


def text_of(content: bytes) -> str:
    return content.decode("utf-8-sig", "replace")


@contextmanager
def reading(source: object, what: str) -> Iterator[None]:
    """Names the file in any error, and explains one that comes of damage."""
    try:
        with np.errstate(all="ignore"):
            yield
    except TonewrightError as error:
        raise TonewrightError(str(error) if str(error).startswith(f"{source}:") else f"{source}: {error}") from None
    except _DAMAGE as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise TonewrightError(f"{source}: damaged, or not {what}: {cause}") from None


def companion(path: Path, reference: str) -> Path:
    """A file that another names. Only local files are ever read."""
    reference = reference.replace("\\", "/")
    if len(urlsplit(reference).scheme) > 1 or reference.startswith("//"):
        raise TonewrightError(f"{reference} is not a local file")
    return path.parent / reference


def warn(message: str) -> None:
    warnings.warn(message, TonewrightWarning, stacklevel=2)
