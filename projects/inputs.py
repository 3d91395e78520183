"""Opens the files that a job reads, and remembers them so that its output cannot replace one."""

import io
import os
import select
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from tonewright.projects.errors import TonewrightError
from tonewright.projects.limits import MAX_ASSET_BYTES

if TYPE_CHECKING:  # the command line starts without the settings
    from tonewright.projects.settings.project import Project

_PIPE_SECONDS = 2  # for a program to open its end


@dataclass(frozen=True)
class Inputs:
    files: set[Path] = field(default_factory=set)
    project_files: set[Path] = field(default_factory=set)  # which a project may be saved over
    projects: "list[Project]" = field(default_factory=list)  # as they were read, before any link was changed


_INPUTS: ContextVar[Inputs | None] = ContextVar("inputs", default=None)


def inputs() -> Inputs:
    """What the current job has read. Outside `one_job`, it is an empty record that is not kept."""
    return _INPUTS.get() or Inputs()


@contextmanager
def one_job() -> Iterator[None]:
    token = _INPUTS.set(Inputs())
    try:
        yield
    finally:
        _INPUTS.reset(token)


def _read_pipe(path: Path, limit: int) -> bytes:
    """An ordinary `open` would wait for ever on a pipe that nothing writes to."""
    with os.fdopen(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        select.select([pipe], [], [], _PIPE_SECONDS)
        os.set_blocking(pipe.fileno(), True)
        if content := pipe.read(limit + 1):
            return content
    raise TonewrightError(f"{path}: cannot read: it is a pipe with nothing in it; give a file")


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise TonewrightError(f"{path}: cannot read: {error.strerror}") from None


def admit(path: Path, limit: int | None = None) -> bytes | None:
    """Checks and notes an input. If it is a pipe, which can be read only once, returns what it holds."""
    content = None
    with _reading(path):
        status = path.stat()
        if stat.S_ISFIFO(status.st_mode) and os.name == "posix":
            content = _read_pipe(path, limit := limit or MAX_ASSET_BYTES)
        elif not stat.S_ISREG(status.st_mode):
            raise TonewrightError(f"{path}: cannot read: it is a folder or a device, not a file")
    if limit and (len(content) if content else status.st_size) > limit:
        raise TonewrightError(f"{path}: larger than the limit of {limit >> 20} MB")
    inputs().files.add(path.absolute())
    return content


def open_input(path: Path, limit: int | None = None) -> BinaryIO:
    content = admit(path, limit)
    with _reading(path):
        return io.BytesIO(content) if content else path.open("rb")


def read_input(path: Path, limit: int) -> bytes:
    with open_input(path, limit) as file, _reading(path):
        return file.read()
