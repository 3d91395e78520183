"""Keeps a small picture of each project that is opened or saved, for the lists of recent ones."""

from contextlib import suppress
from pathlib import Path

from PIL import Image
from qtpy.QtCore import QObject

from tonewright.editor.preferences import write_state
from tonewright.editor.studio import Studio
from tonewright.editor.worlds import LIVE
from tonewright.exchange.picture import png_bytes
from tonewright.projects.errors import TonewrightError

_LARGEST = (400, 400)


class Snapshots(QObject):
    """They are taken from the frames that the viewport reads back anyway."""

    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self._studio = studio
        self._due: Path | None = None
        studio.viewport.measured.connect(self._take_if_due)

    def take_soon(self, path: Path | None) -> None:
        """Of the next frame, unless the project is changed first."""
        self._due = path

    def _take_if_due(self) -> None:
        studio = self._studio
        if self._due and not studio.worlds.is_busy and studio.viewport.is_whole:
            if not studio.document.is_modified and self._due.absolute() == studio.document.path:
                self.take(self._due)
            self._due = None

    def take(self, path: Path) -> None:
        viewport = self._studio.viewport
        pixels = viewport.samples.get(LIVE, next(iter(viewport.samples.values()), None))
        if pixels is not None and viewport.view == "final":
            picture = Image.fromarray(pixels).convert("RGB")
            picture.thumbnail(_LARGEST)
            with suppress(TonewrightError):  # the lists work without it
                write_state(self._studio.preferences.thumbnail_file(path), png_bytes(picture))
