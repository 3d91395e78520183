"""Throttles work on the UI thread, so that the viewport keeps its frame rate."""

import time
from collections.abc import Callable

from qtpy.QtCore import QObject, QTimer

_LONGEST_WAIT_MS = 2000


class ThrottledTask(QTimer):
    """Runs `work` once after `schedule`, waiting long enough between runs to take only `share` of the thread's time."""

    def __init__(self, parent: QObject, work: Callable[[], None], least_ms: int, share: Callable[[], float]) -> None:
        super().__init__(parent, singleShot=True)
        self._work = work
        self._least_ms = least_ms
        self._share = share
        self._took = 0.0
        self.timeout.connect(self._run)

    def schedule(self) -> None:
        if not self.isActive():
            self.start(max(self._least_ms, min(round(1000 * self._took * (1 / self._share() - 1)), _LONGEST_WAIT_MS)))

    def _run(self) -> None:
        started = time.perf_counter()
        self._work()
        self._took = time.perf_counter() - started
        if self.isActive():  # the work rescheduled itself before this run's duration was known
            self.stop()
            self.schedule()
