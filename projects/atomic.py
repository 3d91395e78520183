"""Writes a file whole or not at all."""

import os
import shutil
import uuid
from contextlib import suppress
from pathlib import Path

from tonewright.projects.errors import TonewrightError


def write_atomically(path: Path, content: bytes) -> None:
    target = Path(os.path.realpath(path))  # through a link, not over it
    draft = target.parent / f".tonewright-{uuid.uuid4().hex[:12]}.tmp"
    try:
        if target.exists() and not target.is_file():
            raise TonewrightError(f"{path}: cannot write: it is a folder or a device, not a file")
        if target.exists() and not os.access(target, os.W_OK):
            raise TonewrightError(f"{path}: cannot write: the file is read-only")
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        has_no_folder = isinstance(error, FileNotFoundError | NotADirectoryError)
        cause = f"the folder {path.parent} does not exist" if has_no_folder else error.strerror
        raise TonewrightError(f"{path}: cannot write: {cause}") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise TonewrightError(f"{path}: cannot make the folder: {error.strerror}") from None
