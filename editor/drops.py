"""What the window does with files and folders that are dropped on it."""

from collections.abc import Callable
from pathlib import Path

from qtpy.QtCore import QMimeData

from tonewright.editor.transfer.importing import Importing


def dropped_paths(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def take_dropped(paths: list[Path], take: Callable[[Path], None], importing: Importing) -> None:
    """A lone file goes to `take`, since it may be a project or a preset. More, or a folder, are one import."""
    if len(paths) == 1 and not paths[0].is_dir():
        take(paths[0])
    elif paths:
        importing.offer_many(paths)
