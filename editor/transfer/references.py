"""Reference pictures: measuring one, and matching the project to it."""

from functools import partial
from pathlib import Path

from qtpy.QtCore import QObject, Signal
from qtpy.QtWidgets import QWidget

from tonewright.editor.dialogs import reporting
from tonewright.editor.jobs import run_with_progress
from tonewright.editor.storage.files import ask_for_file
from tonewright.editor.studio import Studio
from tonewright.exchange.matching import Goal, changes_made, prepared_match
from tonewright.exchange.picture import READABLE_PICTURES, read_rgba
from tonewright.render.measuring.reference import measure
from tonewright.render.tones import TARGETS


class References(QObject):
    changed = Signal()

    def __init__(self, window: QWidget, studio: Studio) -> None:
        super().__init__(window)
        self._window, self._studio = window, studio
        self.goals: dict[str, Goal] = {name: name for name in TARGETS}
        self.chosen: str | None = None  # with none, the nearest is shown

    def choose(self) -> None:
        if path := ask_for_file(
            self._window, "Measure a reference", self._studio.preferences.folder, READABLE_PICTURES
        ):
            self.add(path)

    def add(self, path: Path) -> None:
        with reporting(self._window, "Cannot measure"):
            result = run_with_progress(
                self._window, "Measuring…", lambda _: (picture := read_rgba(path), measure(picture))
            )
            if result:
                # Imported late, since it loads pyqtgraph, which is slow.
                from tonewright.editor.transfer.measure_dialog import MeasureDialog

                self.goals[path.name], self.chosen = result[1], path.name
                self.changed.emit()
                dialog = MeasureDialog(self._window, path.name, *result)
                dialog.accepted.connect(lambda: self.match(path.name))
                dialog.open()

    def match(self, name: str) -> None:
        """Fits the project to a reference at the viewport's size, so that the result agrees with the histogram."""
        studio = self._studio
        with reporting(self._window, "Cannot match"):
            with studio.viewport.renderer() as renderer:
                draw = partial(renderer.image, world=studio.worlds.exact(studio.project))
                work = prepared_match(studio.project, self.goals[name], studio.viewport.shot(), draw)
                renderer.forget()
            if project := run_with_progress(self._window, "Matching…", work):
                studio.announced.emit(changes_made(studio.project, project))
                self.chosen = name  # so that the histogram shows the distance reached
                self.changed.emit()
                studio.document.apply(project, f"Match {name}")
