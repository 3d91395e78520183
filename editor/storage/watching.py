"""Notices when files change on disk."""

import time
from collections.abc import Iterable
from pathlib import Path

from qtpy.QtCore import QObject, QTimer, Signal

from tonewright.exchange.linking import Stamp, stamp

_POLL_MS = 200
_MOST_SHARE = 0.02  # of the window's time, however many files there are and however slow their disk


class Watcher(QObject):
    """Polls, since the system's file notifications stop when a folder is removed, and on Windows block renaming it."""

    changed = Signal(Path)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._stamps: dict[Path, Stamp] = {}
        self._last_poll: dict[Path, Stamp] = {}
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)

    def watch(self, paths: Iterable[Path]) -> None:
        """Replaces the watched paths. For a new path, changes count from its present state."""
        self._stamps = {path: self._stamps[path] if path in self._stamps else stamp(path) for path in paths}
        if not self._stamps:
            self._timer.stop()
        elif not self._timer.isActive():
            self._timer.start()

    def _poll(self) -> None:
        start = time.perf_counter()
        before = self._last_poll
        self._last_poll = now = {path: stamp(path) for path in self._stamps}
        self._timer.setInterval(max(_POLL_MS, round(1000 * (time.perf_counter() - start) / _MOST_SHARE)))
        # Report only files that are unchanged since the last poll, since a program may save in several steps.
        self._report({path: each for path, each in now.items() if path in before and before[path] == each})

    def check(self) -> None:
        """Reports changes now, without waiting for the files to settle."""
        self._report({path: stamp(path) for path in self._stamps})

    def _report(self, stamps: dict[Path, Stamp]) -> None:
        changed = {path: each for path, each in stamps.items() if each != self._stamps[path]}
        self._stamps |= changed
        for path in changed:
            self.changed.emit(path)
