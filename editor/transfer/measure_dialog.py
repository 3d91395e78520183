"""The dialog that shows what was measured in a reference picture."""

import pyqtgraph
from qtpy.QtCore import Qt
from qtpy.QtGui import QPixmap
from qtpy.QtWidgets import QDialog, QDialogButtonBox, QLabel, QWidget

from tonewright.editor.style import ACCENT, WELL
from tonewright.editor.widgets.images import ink_on, to_colour, to_image
from tonewright.editor.widgets.layout import column, plain_label, row
from tonewright.render.measuring.reference import Reference
from tonewright.world.arrays import Bytes
from tonewright.world.colour.spaces import to_hex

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
    def __init__(self, parent: QWidget, name: str, found: Reference, findings: str = "") -> None:
        super().__init__(parent)
        picture = found.picture
        self.setWindowTitle(f"Measured: {name}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        thumbnail = QLabel()
        cell = _plot("Average dot" if found.screen.period else "No screen")
        cell.setFixedWidth(_PLOT)
        cell.setAspectLocked()
        for side in ("left", "bottom"):
            cell.hideAxis(side)
        stride = max(picture.shape) // 2048 + 1  # a copy of the largest would take a gigabyte
        thumbnail.setPixmap(
            QPixmap.fromImage(
                to_image(picture[::stride, ::stride]).scaled(
                    260, _PLOT, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
                )
            )
        )
        if (mean := found.screen.cell) is not None:
            cell.addItem(pyqtgraph.ImageItem(mean[::-1].T))
            cell.setToolTip("Every cell of the screen, averaged. The dot's shape is read from this.")
        sweep, rows = _plot("Fit of each dot spacing, px"), _plot("Sharpness, top to bottom")
        sweep.plot(found.screen.periods, found.screen.scores, pen=ACCENT)
        sweep.setToolTip("How well each spacing of dots fits the picture. The peak is its screen.")
        rows.plot(found.sharpness, pen=ACCENT)
        self.report = plain_label(f"{findings}\n{found.summary(with_ramp=False)}".strip())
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
