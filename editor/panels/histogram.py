"""The Tone histogram panel: how much of the frame on screen is how bright."""

import numpy as np
import pyqtgraph
from qtpy.QtCore import QSize
from qtpy.QtWidgets import QWidget

from tonewright.editor.studio import Studio
from tonewright.editor.style import MUTED, WELL
from tonewright.editor.widgets.layout import column
from tonewright.editor.worlds import LIVE
from tonewright.render.tones import tone_histogram
from tonewright.world.arrays import Floats

BINS = 24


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
        column(self, self._plot)
        self._viewport.measured.connect(self._refresh)

    def sizeHint(self) -> QSize:
        return QSize(280, 96)

    def _refresh(self) -> None:
        if LIVE in self._viewport.samples:
            self.shares = tone_histogram(self._viewport.samples[LIVE], BINS)
            self._bars.setOpts(height=self.shares)
            top = np.ceil(self.shares.max() * 10) / 10
            self._plot.setYRange(0, top * 1.15, padding=0)
            self._plot.getAxis("left").setTicks([[(share, f"{share:.0%}") for share in (top / 2, top)]])
