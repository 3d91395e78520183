"""Writes files whole or not at all, and never over one that is in use as an input."""

import os
import shutil
import sys
import time
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import BinaryIO, Self

from tonewright.exchange.writing.names import portable_name
from tonewright.exchange.writing.stopping import on_stop
from tonewright.projects.errors import TonewrightError
from tonewright.projects.links import real_path

Spared = Callable[[], Mapping[Path, str]]  # files that must not be replaced, each with the reason
_RETRY_SECONDS = (0.05, 0.1, 0.2, 0.4, 0.8)  # on Windows, a virus scanner or a viewer may hold a file for a moment
_LONGEST_ON_WINDOWS = 230  # a longer path may leave no room for its draft's name


def identity(path: Path) -> tuple[int, int] | Path | None:
    """The same for every name of one file, and None where there is no file."""
    try:
        status = path.stat()
    except OSError:
        return None
    # Some network shares have no inode numbers.
    return (status.st_dev, status.st_ino) if status.st_ino else real_path(path)


def _temporary(beside: Path) -> Path:
    return beside.parent / f".tonewright-{uuid.uuid4().hex[:12]}.tmp"


def _move(source: Path, target: Path) -> None:
    for pause in _RETRY_SECONDS:
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(pause)
    source.replace(target)


def _remove(path: Path) -> None:
    with suppress(OSError):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()


def _back_up(target: Path, backup: Path) -> None:
    """Backs up a file without moving it, so that a killed process still leaves a whole file under that name."""
    if target.is_dir():
        _move(target, backup)
        return
    if os.name != "nt":  # where a link to a file that is open elsewhere could not be removed again
        with suppress(OSError):  # not every disk has hard links
            backup.hardlink_to(target)
            return
    shutil.copy2(target, backup)


class Delivery:
    """Files that appear together when the `with` block ends well, and otherwise not at all.

    `spared` is asked only once a file is in the way. A delivery that `is_held` waits for `finish` too.
    """

    def __init__(self, spared: Spared) -> None:
        self._find_spared = spared
        self.is_held = False
        self._drafts: dict[Path, Path] = {}
        self._backups: dict[Path, Path] = {}
        self._made: list[Path] = []
        self._signals = ExitStack()
        self.obsolete_folders: set[Path] = set()  # that a file may take the place of
        self.paths: list[Path] = []

    @cached_property
    def _spared(self) -> dict[object, str]:
        return {found: reason for path, reason in self._find_spared().items() if (found := identity(path))}

    def make_folder(self, path: Path) -> None:
        """Makes a folder whose parent exists. It is removed again if the delivery fails."""
        with _writing(path):
            if not path.is_dir():
                self._made.append(path)
                path.mkdir()

    def _check(self, path: Path) -> None:
        with _writing(path):
            if not path.parent.is_dir():  # or `absent/../file` would be written, and never looked at
                raise FileNotFoundError
            if os.name == "nt" and portable_name(path.name) != path.name:  # `a:b` would be a hidden part of `a`
                raise OSError
            if not path.exists():
                return
            is_obsolete = path in self.obsolete_folders
            if not (path.is_file() or is_obsolete):
                raise TonewrightError(f"{path}: cannot write: it is a folder or a device, not a file")
            for each in path.iterdir() if is_obsolete else [path]:
                if reason := self._spared.get(identity(each)):
                    raise TonewrightError(f"{each}: {reason}, so it is not replaced; choose another name")
            if not os.access(path, os.W_OK):
                raise TonewrightError(f"{path}: cannot write: the file is read-only")

    @contextmanager
    def open(self, path: Path) -> Iterator[BinaryIO]:
        self._check(path)
        target = real_path(path)  # through a link, not over it
        with _writing(path):
            draft = self._drafts.setdefault(target, _temporary(target))
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.is_file():
                shutil.copymode(target, draft)
        self.paths.append(path)

    def write(self, path: Path, content: bytes) -> None:
        with self.open(path) as file:
            file.write(content)

    def draft_of(self, path: Path) -> Path:
        return self._drafts[real_path(path)]

    def __enter__(self) -> Self:
        self._signals.enter_context(on_stop(sys.exit))
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        with self._signals:
            if failure or not self.is_held:
                self.finish(not failure)

    def _commit(self) -> None:
        begun: list[Path] = []
        try:
            for target, draft in self._drafts.items():
                with _writing(target):
                    if len(self._drafts) > 1 and target.exists():
                        self._backups[target] = _temporary(target)
                    begun.append(target)
                    if target in self._backups:
                        _back_up(target, self._backups[target])
                    _move(draft, target)
        except BaseException as failure:
            if len(self._drafts) > 1 and (stranded := [note for target in begun if (note := self._roll_back(target))]):
                raise TonewrightError("\n".join([str(failure), *stranded])) from None
            raise

    def _roll_back(self, target: Path) -> str | None:
        """Restores the files that were replaced, and reports any that could not be."""
        backup = self._backups.get(target)
        is_replaced = not self._drafts[target].exists()
        try:
            if is_replaced and (backup is None or backup.is_dir()):
                target.unlink()
            if backup and (is_replaced or backup.is_dir()):
                _move(backup, target)
        except OSError as error:
            kept = f"; its older version is kept as {self._backups.pop(target)}" if backup else ""
            return f"{target}: cannot be put back as it was: {error.strerror}{kept}"
        return None

    def finish(self, is_wanted: bool) -> bool:
        is_done = False
        try:
            if is_wanted:
                self._commit()
                is_done = True
        finally:
            for leftover in (*self._drafts.values(), *self._backups.values()):
                _remove(leftover)
            for folder in () if is_done else reversed(self._made):
                with suppress(OSError):
                    folder.rmdir()
        return is_done


def _cause(error: OSError, path: Path) -> str | None:
    if os.name == "nt":  # whose own messages name none of these causes
        if isinstance(error, PermissionError):
            return f"{error.strerror}; is it open in another program?"
        if portable_name(path.name) != path.name:
            return "Windows allows none of <>:\"|?* in a name, nor a device's name such as AUX"
        if len(str(path.absolute())) >= _LONGEST_ON_WINDOWS:
            return f"{error.strerror}; is the name too long? Windows may refuse a path of 260 characters"
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return f"the folder {path.parent} does not exist"
    return error.strerror


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise TonewrightError(f"{path}: cannot write: {_cause(error, path)}") from None


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise TonewrightError(f"{path}: cannot make the folder: {error.strerror}") from None
