"""The Tone histogram panel: how much of the frame on screen is how bright, beside a reference."""

import numpy as np
import pyqtgraph
from qtpy.QtCore import QSize
from qtpy.QtWidgets import QWidget

from tonewright.editor.comparing import PINNED
from tonewright.editor.references import References
from tonewright.editor.studio import Studio
from tonewright.editor.style import MUTED, WELL
from tonewright.editor.widgets.layout import ComboBox, column, plain_label, row, tool_button
from tonewright.editor.worlds import LIVE
from tonewright.exchange.matching import frame_shares, goal_shares
from tonewright.render.tones import tone_distance, tone_histogram
from tonewright.world.arrays import Bytes, Floats

BINS = 24
_LINE_INK = "#e8b060"


class HistogramPanel(QWidget):
    def __init__(self, studio: Studio, references: References) -> None:
        super().__init__()
        self._studio, self._references = studio, references
        self.shares: Floats = np.zeros(BINS)
        self.pinned_shares: Floats | None = None
        self.distances: dict[str, float] = {}
        self._plot = pyqtgraph.PlotWidget(background=WELL, enableMenu=False)
        self._plot.setMouseEnabled(False, False)
        self._plot.hideButtons()
        self._plot.hideAxis("bottom")
        self._plot.setXRange(0, 1, padding=0.01)
        self._plot.setMinimumSize(120, 50)
        self._plot.setToolTip(
            "The share of the frame at each brightness, dark to light. The line is A, or the reference."
        )
        self._plot.getAxis("left").setTextPen(MUTED)
        self._plot.getAxis("left").setPen(WELL)
        self._plot.getAxis("left").setWidth(36)
        self._bars = pyqtgraph.BarGraphItem(x=[0], height=[0], width=0, pen=pyqtgraph.mkPen(None))
        self._line = pyqtgraph.PlotCurveItem(pen=pyqtgraph.mkPen(_LINE_INK, width=2))
        for item in (self._bars, self._line):
            self._plot.addItem(item)
        self.goal, self.distance = ComboBox(), plain_label("")
        self.goal.setToolTip("The reference to draw over the bars. Drop a picture on the window to add one.")
        self.match_button = tool_button(
            "tune-variant", "Fit the look to this reference", lambda: references.match(self._name()), "Match"
        )
        column(self, self._plot, row(self.goal, self.distance, self.match_button))
        self.goal.activated.connect(self._choose)
        references.changed.connect(self._list_goals)
        studio.viewport.measured.connect(self._refresh)
        self._list_goals()

    def sizeHint(self) -> QSize:
        return QSize(280, 96)

    def _list_goals(self) -> None:
        self.goal.clear()
        self.goal.addItem("Nearest")
        for name in self._references.goals:
            self.goal.addItem(name, name)
        self.goal.setCurrentIndex(max(self.goal.findData(self._references.chosen), 0))
        self._refresh()

    def _choose(self, index: int) -> None:
        self._references.chosen = self.goal.itemData(index)
        self._refresh()

    def _name(self) -> str:
        return self._references.chosen or min(self._references.goals, key=lambda name: self.distances.get(name, 1))

    def _refresh(self) -> None:
        project, samples = self._studio.project, self._studio.viewport.samples
        if not samples:
            return
        live = samples.get(LIVE, next(iter(samples.values())))
        levels = frame_shares(project, live)
        goals = {name: goal_shares(project, goal) for name, goal in self._references.goals.items()}
        self.distances = {name: tone_distance(levels, shares) for name, shares in goals.items()}
        self.distance.setText(f"{self.distances[self._name()]:.1%} from {self._name()[:10]}")
        is_by_level = project.look.kind == "print" or self._references.chosen is not None

        def shares_of(sample: Bytes) -> Floats:
            return frame_shares(project, sample) if is_by_level else tone_histogram(sample, BINS)

        self.shares = levels if is_by_level else shares_of(live)
        self.pinned_shares = shares_of(samples[PINNED]) if PINNED in samples else None
        self._draw(goals[self._name()] if is_by_level and self.pinned_shares is None else self.pinned_shares)

    def _draw(self, line: Floats | None) -> None:
        bins = len(self.shares)
        middles = (np.arange(bins) + 0.5) / bins
        greys = [pyqtgraph.mkBrush((round(70 + 175 * middle),) * 3) for middle in middles]
        self._bars.setOpts(x=middles, height=self.shares, width=0.85 / bins, brushes=greys)
        self._line.setVisible(line is not None)
        if line is not None:
            self._line.setData(np.linspace(0, 1, bins + 1), line, stepMode="center")
        top = np.ceil(max(self.shares.max(), 0 if line is None else line.max()) * 10) / 10
        self._plot.setYRange(0, top * 1.15, padding=0)
        self._plot.getAxis("left").setTicks([[(share, f"{share:.0%}") for share in (top / 2, top)]])
