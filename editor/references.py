"""Reference pictures: measuring one, showing what was found, and matching the project to it."""

from functools import partial
from pathlib import Path

import pyqtgraph
from qtpy.QtCore import QObject, Qt, Signal
from qtpy.QtGui import QPixmap
from qtpy.QtWidgets import QDialog, QDialogButtonBox, QLabel, QWidget

from tonewright.editor.dialogs import reporting
from tonewright.editor.files import ask_for_file
from tonewright.editor.jobs import run_with_progress
from tonewright.editor.studio import Studio
from tonewright.editor.style import ACCENT, WELL
from tonewright.editor.widgets.images import ink_on, to_colour, to_image
from tonewright.editor.widgets.layout import column, plain_label, row
from tonewright.exchange.matching import Goal, changes_made, prepared_match
from tonewright.exchange.picture import READABLE_PICTURES, read_rgba
from tonewright.render.measuring.reference import Reference, measure
from tonewright.render.tones import TARGETS
from tonewright.world.arrays import Bytes
from tonewright.world.colour import to_hex

_PLOT = 170


def _plot(title: str) -> pyqtgraph.PlotWidget:
    plot = pyqtgraph.PlotWidget(background=WELL, title=title, enableMenu=False)
    plot.setMouseEnabled(False, False)
    plot.hideButtons()
    plot.setFixedSize(260, _PLOT)
    return plot


def _swatch(colour: Bytes) -> QLabel:
    label = QLabel(to_hex(colour), alignment=Qt.AlignmentFlag.AlignCenter)
    label.setStyleSheet(f"background: {label.text()}; color: {ink_on(to_colour(colour)).name()}; font-size: 10px")
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    label.setFixedHeight(26)
    return label


class MeasureDialog(QDialog):
    def __init__(self, parent: QWidget, name: str, picture: Bytes, found: Reference) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Measured: {name}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        thumbnail, cell = QLabel(), _plot("Mean cell" if found.screen.period else "No screen")
        cell.setFixedWidth(_PLOT)
        cell.setAspectLocked()
        for side in ("left", "bottom"):
            cell.hideAxis(side)
        thumbnail.setPixmap(
            QPixmap.fromImage(
                to_image(picture).scaled(
                    260, _PLOT, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
                )
            )
        )
        if (mean := found.screen.cell) is not None:
            cell.addItem(pyqtgraph.ImageItem(mean[::-1].T))
            cell.setToolTip("Every cell of the screen, averaged. The dot's shape is read from this.")
        sweep, rows = _plot("Period sweep, px"), _plot("Sharpness, top to bottom")
        sweep.plot(found.screen.periods, found.screen.scores, pen=ACCENT)
        rows.plot(found.sharpness, pen=ACCENT)
        self.report = plain_label(found.summary(with_ramp=False))
        self.report.setIndent(8)
        self.report.setWordWrap(True)
        self.report.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        self.match_button = buttons.addButton("&Match", QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.swatches = [_swatch(colour) for colour in found.ramp]
        ramp = row(plain_label("Ramp "), row(*self.swatches, stretch=None), stretch=1)
        column(
            self, row(thumbnail, self.report, stretch=1), ramp, row(sweep, cell, rows, stretch=1), buttons, margin=12
        )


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
                self.goals[path.name], self.chosen = result[1], path.name
                self.changed.emit()
                dialog = MeasureDialog(self._window, path.name, *result)
                dialog.accepted.connect(lambda: self.match(path.name))
                dialog.open()

    def match(self, name: str) -> None:
        """At the size on screen, which is what the histogram shows."""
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
