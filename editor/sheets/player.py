"""Plays a drawn clip at the pace that a game would."""

import math

from qtpy.QtCore import QElapsedTimer, Qt, QTimer, Signal
from qtpy.QtGui import QHideEvent
from qtpy.QtWidgets import QWidget

from tonewright.editor.dialogs import tooltip
from tonewright.editor.sheets.drawing import Drawn
from tonewright.editor.sheets.stage import BACKDROPS, GROUND, Stage
from tonewright.editor.sheets.timeline import Timeline
from tonewright.editor.style import icon
from tonewright.editor.widgets.layout import ComboBox, column, plain_label, row, tool_button

_REST_MS = 600  # on the last frame of a clip that plays once
_SHORTEST_WAIT_MS = 10


class Player(QWidget):
    backdrop_chosen = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.stage, self.timeline, self.counter = Stage(), Timeline(), plain_label("")
        self.counter.setMinimumWidth(52)
        self.counter.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.play_button = tool_button("pause", "Play or pause", lambda: self.set_playing(not self.is_playing))
        self.backdrops, self.layers = ComboBox(14), ComboBox()
        self.backdrops.addItems(list(BACKDROPS))
        for box, name, help in (
            (self.backdrops, "Backdrop", "What it is shown on. The sheet itself is transparent."),
            (self.layers, "Sheet shown", "Which of the matching sheets is shown."),
        ):
            box.setAccessibleName(name)
            box.setToolTip(tooltip(help))
        self.layers.hide()
        column(self, self.stage, row(self.play_button, self.timeline, self.counter, stretch=1))
        self.is_playing = True
        self._clock, self._start_ms = QElapsedTimer(), 0
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._advance)
        self.timeline.sought.connect(self._seek)
        self.backdrops.activated.connect(self._choose_backdrop)
        self.layers.activated.connect(self._choose_layer)

    @property
    def wants_ground(self) -> bool:
        return self.stage.backdrop == GROUND

    def _choose_backdrop(self) -> None:
        self.stage.backdrop = self.backdrops.currentText()
        self.stage.update()
        self.backdrop_chosen.emit()

    def _choose_layer(self) -> None:
        self.stage.layer = self.layers.currentData()
        self.stage.update()

    def show_drawn(self, drawn: Drawn | None, problem: str = "") -> None:
        self.stage.show_drawn(drawn, problem)
        self.timeline.seconds = drawn.sheet.runs[0].timing.seconds if drawn else ()
        self.layers.clear()
        for layer in drawn.sheet.runs[0].layers if drawn else ():
            self.layers.addItem("Colour" if layer == "final" else layer.capitalize(), layer)
        self.layers.setCurrentIndex(max(self.layers.findData(self.stage.layer), 0))
        self.layers.setVisible(self.layers.count() > 1)
        self.play_button.setEnabled(len(self.timeline.seconds) > 1)
        self._show_frame(self.stage.frame if self.stage.frame < len(self.timeline.seconds) else 0)
        self.set_playing(self.is_playing)

    def set_playing(self, is_playing: bool) -> None:
        self.is_playing = is_playing
        self.play_button.setIcon(icon("pause" if is_playing else "play"))
        self._timer.stop()
        if is_playing and (drawn := self.stage.drawn) and len(self.timeline.seconds) > 1:
            self._start_ms = self.stage.frame * drawn.sheet.runs[0].timing.milliseconds
            self._clock.start()
            self._advance()

    def _seek(self, frame: int) -> None:
        self.set_playing(False)
        self._show_frame(frame)

    def _show_frame(self, frame: int) -> None:
        self.stage.frame = self.timeline.frame = frame
        self.counter.setText(f"{frame + 1} / {len(self.timeline.seconds)}" if self.timeline.seconds else "")
        self.stage.update()
        self.timeline.update()

    def _advance(self) -> None:
        """The frame comes from the clock, so that late timers do not add up."""
        assert self.stage.drawn
        timing = self.stage.drawn.sheet.runs[0].timing
        count, rest = len(timing.seconds), 0 if timing.loops else math.ceil(_REST_MS / timing.milliseconds)
        step, spent = divmod(self._start_ms + self._clock.elapsed(), timing.milliseconds)
        self._show_frame(min(step % (count + rest), count - 1))
        self._timer.start(max(timing.milliseconds - spent, _SHORTEST_WAIT_MS))

    def hideEvent(self, _event: QHideEvent) -> None:
        self._timer.stop()
