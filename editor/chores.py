"""Work on the window's thread that must yield to the viewport."""

import time
from collections.abc import Callable

from qtpy.QtCore import QObject, QTimer

_LONGEST_REST_MS = 2000


class Chore(QTimer):
    """Asked for with `ask`. After each turn it rests for long enough to take only its `share` of the thread."""

    def __init__(self, parent: QObject, work: Callable[[], None], least_ms: int, share: Callable[[], float]) -> None:
        super().__init__(parent, singleShot=True)
        self._work, self._least_ms, self._share, self._took = work, least_ms, share, 0.0
        self.timeout.connect(self._run)

    def ask(self) -> None:
        if not self.isActive():
            self.start(max(self._least_ms, min(round(1000 * self._took * (1 / self._share() - 1)), _LONGEST_REST_MS)))

    def _run(self) -> None:
        started = time.perf_counter()
        self._work()
        self._took = time.perf_counter() - started
        if self.isActive():  # it asked for another turn before this one's cost was known
            self.stop()
            self.ask()
