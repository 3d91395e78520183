"""Keeps a copy of unsaved work, and offers it back after a crash."""

import json
import uuid
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import datetime
from pathlib import Path

from qtpy.QtCore import QLockFile, QObject, QTimer, Signal
from qtpy.QtWidgets import QWidget

from tonewright.editor.dialogs import choose, reporting
from tonewright.editor.preferences import state_folder, write_state
from tonewright.editor.studio import Studio
from tonewright.projects.errors import TonewrightError
from tonewright.projects.files import SUFFIX, fingerprint, read_project, to_bytes
from tonewright.projects.inputs import read_input
from tonewright.projects.jsontext import parse_object
from tonewright.projects.limits import MAX_PROJECT_BYTES
from tonewright.projects.settings.project import Project

_DELAY_MS = 1500


def _lock_for(copy: Path) -> QLockFile:
    lock = QLockFile(str(copy.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale only when its process has gone
    return lock


def _remove(copy: Path) -> None:
    for path in (copy, copy.with_suffix(".json")):
        path.unlink(missing_ok=True)


def _origin(copy: Path) -> tuple[str, Path | None, str | None]:
    """The project's name, its file, and that file's fingerprint when it was last read or written."""
    try:
        note = parse_object(read_input(copy.with_suffix(".json"), MAX_PROJECT_BYTES))
    except TonewrightError:
        note = {}
    return str(note.get("name", "Recovered")), Path(str(note["path"])) if note.get("path") else None, note.get("seen")


class Recovery(QObject):
    """Autosaves to an ordinary project file. A lock file beside it shows whether its editor is still running."""

    outcome = Signal(str)  # why the last autosave failed, or nothing if it went well

    def __init__(self, window: QWidget, studio: Studio) -> None:
        super().__init__(window)
        self._window, self._document = window, studio.document
        self.copy = state_folder() / "recovery" / f"{uuid.uuid4().hex}{SUFFIX}"
        self._lock = _lock_for(self.copy)
        self._writer = ThreadPoolExecutor(1, "autosave")
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self.save_now)
        self.outcome.connect(self._try_again)
        self._document.changed.connect(self._save_soon)
        self._document.history.cleanChanged.connect(self._save_soon)

    def _save_soon(self) -> None:
        if not self._document.is_modified:
            self.save_now()
        elif not self._timer.isActive():  # not restarted, or steady painting would never be saved
            self._timer.start()

    def _try_again(self, problem: str) -> None:
        if problem and self._document.is_modified:
            self._save_soon()

    def save_now(self) -> "Future[bool]":
        self._timer.stop()
        document = self._document
        note = {"name": document.name, "path": document.path and str(document.path), "seen": document.fingerprint}
        return self._writer.submit(self._write, document.stored if document.is_modified else None, note)

    def _write(self, project: Project | None, note: object) -> bool:
        try:
            if project is None:
                _remove(self.copy)
            else:
                write_state(self.copy.with_suffix(".json"), json.dumps(note).encode())
                if not self._lock.isLocked():
                    self._lock.tryLock(0)
                # Laying out thousands of things would hold up the window in the middle of a drag.
                write_state(self.copy, to_bytes(project, self.copy, is_laid_out=False))
        except Exception as error:  # of any kind, since nobody looks at this thread's result
            self.outcome.emit(str(error) or type(error).__name__)
            return False
        self.outcome.emit("")
        return True

    def offer(self) -> None:
        """Asks about each abandoned copy, newest first, until one is taken."""
        for copy in sorted(self.copy.parent.glob(f"*{SUFFIX}"), key=lambda path: -path.stat().st_mtime):
            lock = _lock_for(copy)
            if copy != self.copy and lock.tryLock(0):
                is_taken = self._offer(copy)
                lock.unlock()
                if is_taken:
                    return

    def _offer(self, copy: Path) -> bool:
        name, path, seen = _origin(copy)
        when = datetime.fromtimestamp(copy.stat().st_mtime)
        question = f"Tonewright stopped with unsaved changes to {name}, from {when:%d %B at %H:%M}."
        if seen and path and fingerprint(path) not in (None, seen):
            question += " Its file has changed since then; saving will ask before replacing it."
        answer = choose(self._window, "Recover your work", question, "Recover", "Discard", "Not now")
        if answer == "Discard":
            _remove(copy)
        elif answer == "Recover":
            with reporting(self._window, "Cannot recover"):
                self._document.start(read_project(copy), path, name, seen)
                self._document.history.resetClean()
                if self.save_now().result():
                    _remove(copy)
                return True
        return False

    def close(self) -> None:
        """Stops autosaving and deletes the copy. Call it only once the user has chosen to close the window."""
        self.outcome.disconnect(self._try_again)
        self._document.changed.disconnect(self._save_soon)
        self._document.history.cleanChanged.disconnect(self._save_soon)
        self._timer.stop()
        self._writer.submit(self._write, None, None)
        self._writer.shutdown()
        self._lock.unlock()
