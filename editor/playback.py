"""The editor's clock."""

import time

from qtpy.QtCore import QObject, Qt, QTimer, Signal

from tonewright.projects.limits import MAX_SECONDS

_TICK_MS = 16


class Playback(QObject):
    moved = Signal()
    toggled = Signal(bool)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.time = 0.0
        self._ticked = 0.0
        self._timer = QTimer(self, interval=_TICK_MS)
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    @property
    def is_playing(self) -> bool:
        return self._timer.isActive()

    def set_playing(self, playing: bool) -> None:
        if playing == self.is_playing:
            return
        self._ticked = time.perf_counter()  # on Windows, `monotonic` moves in steps of 16 ms
        if playing:
            self._timer.start()
        else:
            self._timer.stop()
            self.seek(round(self.time, 2))  # as it is shown, so that `render --time` can repeat the frame
        self.toggled.emit(playing)

    def seek(self, seconds: float) -> None:
        self.time = min(max(seconds, -MAX_SECONDS), MAX_SECONDS)
        self.moved.emit()

    def _tick(self) -> None:
        last = self._ticked
        self._ticked = time.perf_counter()
        self.seek(self.time + self._ticked - last)
