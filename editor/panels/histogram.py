"""The Tone histogram panel: how much of the frame on screen is how bright, beside a reference."""

import numpy as np
import pyqtgraph
from qtpy.QtCore import QSize, Qt
from qtpy.QtWidgets import QWidget

from tonewright.editor.studio import Studio
from tonewright.editor.style import CONTROL, MUTED, WELL
from tonewright.editor.transfer.references import References
from tonewright.editor.viewport.comparing import PINNED
from tonewright.editor.widgets.layout import ComboBox, column, plain_label, row, tool_button
from tonewright.editor.worlds import LIVE
from tonewright.exchange.matching import distance_from, frame_colours, goal_shares, levels_for
from tonewright.render.tones import ink_shares, tone_histogram
from tonewright.world.arrays import Bytes, Floats
from tonewright.world.colour.halftone import ink_colours
from tonewright.world.colour.spaces import luma

BINS = 24
_NO_REFERENCE = "No reference"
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
            "The share of the frame at each brightness, dark to light. The line is A, or the reference. "
            "A reference is counted on a print's inks; in other looks on its own levels, as are the wide bars."
        )
        self._plot.getAxis("left").setTextPen(MUTED)
        self._plot.getAxis("left").setPen(WELL)
        self._plot.getAxis("left").setWidth(36)
        self._bars = pyqtgraph.BarGraphItem(x=[0], height=[0], width=0, pen=pyqtgraph.mkPen(None))
        self._levels = pyqtgraph.BarGraphItem(x=[0], height=[0], width=0, pen=pyqtgraph.mkPen(None), brush=CONTROL)
        self.line = pyqtgraph.PlotCurveItem(pen=pyqtgraph.mkPen(_LINE_INK, width=2))
        for item in (self._levels, self._bars, self.line):
            self._plot.addItem(item)
        self.goal = ComboBox()
        self.distance = plain_label("")
        self.distance.setToolTip("How far the frame's tones are from the reference's. Match brings them closer.")
        self.goal.setToolTip("The reference to draw over the bars. Drop a picture on the window to add one.")
        self.match_button = tool_button(
            "tune-variant", "Fit the look to this reference", lambda: references.match(references.chosen), "Match"
        )
        column(self, self._plot, row(self.goal, self.distance, self.match_button))
        self.goal.activated.connect(self._choose)
        references.changed.connect(self._list_goals)
        studio.viewport.measured.connect(self._refresh)
        self._list_goals()

    def sizeHint(self) -> QSize:
        return QSize(280, 96)

    def _short(self, name: str, width: int) -> str:
        return self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, width)

    def _list_goals(self) -> None:
        self.goal.clear()
        self.goal.addItem(_NO_REFERENCE)
        for name in self._references.goals:
            self.goal.addItem(self._short(name, 150), name)
        self.goal.setCurrentIndex(max(self.goal.findData(self._references.chosen), 0))
        self.match_button.setEnabled(self._references.chosen is not None)
        self._refresh()

    def _choose(self, index: int) -> None:
        self._references.select(self.goal.itemData(index))

    def _refresh(self) -> None:
        project, samples = self._studio.project, self._studio.viewport.samples
        if not samples:
            return
        live = frame_colours(project, samples.get(LIVE, next(iter(samples.values()))))
        name, goal = self._references.chosen, self._references.goal
        is_print = project.look.traits.has_halftone
        self.distances = {} if name is None or goal is None else {name: distance_from(project, goal, live)}
        self.distance.setText("".join(f"Tones {share:.0%} off" for share in self.distances.values()))

        def shares_of(colours: Bytes) -> Floats:
            return ink_shares(colours, ink_colours(project.look.print)) if is_print else tone_histogram(colours, BINS)

        self.shares = shares_of(live)
        self.pinned_shares = shares_of(frame_colours(project, samples[PINNED])) if PINNED in samples else None
        edges, nothing = np.linspace(0, 1, len(self.shares) + 1), np.zeros(len(self.shares))
        self.line.setVisible(goal is not None or self.pinned_shares is not None)
        if goal is None or self.pinned_shares is not None:
            self._draw(nothing if self.pinned_shares is None else self.pinned_shares, edges, nothing)
        elif is_print:
            self._draw(goal_shares(project, goal), edges, nothing)
        else:
            levels = levels_for(project, goal)
            greys = luma(levels) / 255
            edges = np.concatenate([[0], (greys[1:] + greys[:-1]) / 2, [1]])
            self._draw(goal_shares(project, goal), edges, ink_shares(live, levels))

    def _draw(self, line: Floats, edges: Floats, wide_bars: Floats) -> None:
        bins = len(self.shares)
        middles = (np.arange(bins) + 0.5) / bins
        greys = [pyqtgraph.mkBrush((round(90 + 155 * middle),) * 3) for middle in middles]
        self._bars.setOpts(x=middles, height=self.shares, width=0.85 / bins, brushes=greys)
        self._levels.setOpts(x=(edges[1:] + edges[:-1]) / 2, height=wide_bars, width=np.diff(edges))
        self.line.setData(edges, line, stepMode="center")
        top = np.ceil(max(self.shares.max(), wide_bars.max(), line.max()) * 10) / 10
        self._plot.setYRange(0, top * 1.15, padding=0)
        self._plot.getAxis("left").setTicks([[(share, f"{share:.0%}") for share in (top / 2, top)]])
