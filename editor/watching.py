"""Notices when files change on disk."""

from collections.abc import Iterable
from pathlib import Path

from qtpy.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from tonewright.exchange.linking import Stamp, stamp

_SETTLE_MS = 250  # a program may save in several steps


class Watcher(QObject):
    changed = Signal(Path)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._stamps: dict[Path, Stamp] = {}
        self._system = QFileSystemWatcher(self)
        self._settling = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settling.timeout.connect(self.check)
        for signal in (self._system.fileChanged, self._system.directoryChanged):
            signal.connect(lambda: self._settling.start())

    def watch(self, paths: Iterable[Path]) -> None:
        """These and no others, from how they are now."""
        self._stamps = {path: stamp(path) for path in paths}
        if watched := self._system.files() + self._system.directories():
            self._system.removePaths(watched)
        # Their folders too, since a safe save replaces the file that is being watched.
        if wanted := {str(each) for path in self._stamps for each in (path, path.parent) if stamp(each)}:
            self._system.addPaths(sorted(wanted))

    def check(self) -> None:
        before = self._stamps
        self.watch(before)
        for path in [path for path, now in self._stamps.items() if now != before[path]]:
            self.changed.emit(path)
