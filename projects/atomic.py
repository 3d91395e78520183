"""Writes files whole or not at all."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, Self

from tonewright.projects.errors import TonewrightError


class Delivery:
    """Files that appear together when the `with` block ends well, and otherwise not at all.

    One that `is_held` waits for `finish` too.
    """

    def __init__(self, is_held: bool = False) -> None:
        self._is_held = is_held
        self._drafts: dict[Path, Path] = {}
        self._made: list[Path] = []
        self.paths: list[Path] = []

    def make_folder(self, path: Path) -> None:
        """Within one that exists. It goes again if the delivery fails."""
        if not path.is_dir():
            with _writing(path):
                path.mkdir()
            self._made.append(path)

    @contextmanager
    def open(self, path: Path) -> Iterator[BinaryIO]:
        target = Path(os.path.realpath(path))  # through a link, not over it
        with _writing(path):
            if target.exists() and not target.is_file():
                raise TonewrightError(f"{path}: cannot write: it is a folder or a device, not a file")
            if target.exists() and not os.access(target, os.W_OK):
                raise TonewrightError(f"{path}: cannot write: the file is read-only")
            draft = self._drafts.setdefault(target, target.parent / f".tonewright-{uuid.uuid4().hex[:12]}.tmp")
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
        self.paths.append(path)

    def write(self, path: Path, content: bytes) -> None:
        with self.open(path) as file:
            file.write(content)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if failure or not self._is_held:
            self.finish(not failure)

    def finish(self, is_wanted: bool) -> bool:
        try:
            for target, draft in self._drafts.items() if is_wanted else ():
                with _writing(target):
                    draft.replace(target)
        finally:
            for draft in self._drafts.values():
                with suppress(OSError):
                    draft.unlink()
            for folder in () if is_wanted else reversed(self._made):
                with suppress(OSError):
                    folder.rmdir()
        return is_wanted


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        has_no_folder = isinstance(error, FileNotFoundError | NotADirectoryError)
        cause = f"the folder {path.parent} does not exist" if has_no_folder else error.strerror
        raise TonewrightError(f"{path}: cannot write: {cause}") from None


def write_atomically(path: Path, content: bytes) -> None:
    with Delivery() as delivery:
        delivery.write(path, content)


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise TonewrightError(f"{path}: cannot make the folder: {error.strerror}") from None
