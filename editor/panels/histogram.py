"""The Tone histogram panel: how much of the frame on screen is how bright."""

import numpy as np
import pyqtgraph
from qtpy.QtCore import QSize
from qtpy.QtWidgets import QWidget

from tonewright.editor.comparing import PINNED
from tonewright.editor.studio import Studio
from tonewright.editor.style import MUTED, WELL
from tonewright.editor.widgets.layout import column
from tonewright.editor.worlds import LIVE
from tonewright.render.tones import tone_histogram
from tonewright.world.arrays import Floats

BINS = 24
_PINNED_INK = "#e8b060"


class HistogramPanel(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._viewport = studio.viewport
        self.shares: Floats = np.zeros(BINS)
        self._plot = pyqtgraph.PlotWidget(background=WELL, enableMenu=False)
        self._plot.setMouseEnabled(False, False)
        self._plot.hideButtons()
        self._plot.setXRange(0, 1, padding=0.01)
        self._plot.setMinimumSize(120, 60)
        self._plot.setToolTip("The share of the frame at each brightness.")
        for side in ("left", "bottom"):
            self._plot.getAxis(side).setTextPen(MUTED)
            self._plot.getAxis(side).setPen(WELL)
        self._plot.getAxis("bottom").setTicks([[(0.07, "Dark"), (0.5, "Mid"), (0.92, "Light")]])
        self._plot.getAxis("left").setWidth(36)
        self._middles = (np.arange(BINS) + 0.5) / BINS
        greys = [pyqtgraph.mkBrush((round(70 + 175 * middle),) * 3) for middle in self._middles]
        self._bars = pyqtgraph.BarGraphItem(x=self._middles, height=self.shares, width=0.85 / BINS, brushes=greys)
        self._bars.setOpts(pen=pyqtgraph.mkPen(None))
        self._plot.addItem(self._bars)
        self.pinned_shares: Floats | None = None
        self._pinned = pyqtgraph.PlotCurveItem(pen=pyqtgraph.mkPen(_PINNED_INK, width=2))
        self._key = pyqtgraph.TextItem("A: line   B: bars", _PINNED_INK, anchor=(0, 0))
        self._key.hide()
        for item in (self._pinned, self._key):
            self._plot.addItem(item)
        column(self, self._plot)
        self._viewport.measured.connect(self._refresh)

    def sizeHint(self) -> QSize:
        return QSize(280, 96)

    def _refresh(self) -> None:
        samples = self._viewport.samples
        if not samples:
            return
        shown = [samples[LIVE]] if LIVE in samples else list(samples.values())
        self.shares = np.mean([tone_histogram(sample, BINS) for sample in shown], 0)
        self._bars.setOpts(height=self.shares)
        self.pinned_shares = tone_histogram(samples[PINNED], BINS) if PINNED in samples else None
        highest = self.shares.max()
        for item in (self._pinned, self._key):
            item.setVisible(self.pinned_shares is not None)
        if self.pinned_shares is not None:
            self._pinned.setData(np.linspace(0, 1, BINS + 1), self.pinned_shares, stepMode="center")
            highest = max(highest, self.pinned_shares.max())
        top = np.ceil(highest * 10) / 10
        self._key.setPos(0, top * 1.15)
        self._plot.setYRange(0, top * 1.15, padding=0)
        self._plot.getAxis("left").setTicks([[(share, f"{share:.0%}") for share in (top / 2, top)]])
