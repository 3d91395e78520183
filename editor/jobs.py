"""Runs slow work off the UI thread, behind a progress dialog that can cancel it."""

from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import nullcontext
from threading import Event
from typing import TypeVar

from qtpy.QtCore import QEventLoop, Qt, QTimer
from qtpy.QtWidgets import QProgressDialog, QWidget

from tonewright.exchange.writing.stopping import on_stop

Result = TypeVar("Result")
Progress = Callable[[float], None]
_POLL_MS, _STEPS = 15, 100


class _Dialog(QProgressDialog):
    """It stays up when cancelled. If it hid, whatever is waiting for the work could be closed under it."""

    def __init__(self, label: str, parent: QWidget) -> None:
        super().__init__(label, "Cancel", 0, 0, parent)
        self.setWindowTitle("Tonewright")
        self.setWindowModality(Qt.WindowModality.ApplicationModal)
        self.canceled.disconnect()

    def reject(self) -> None:
        self.canceled.emit()


def run_with_progress(
    parent: QWidget, label: str, work: Callable[[Progress], Result], must_end: bool = False
) -> Result | None:
    """None if it was cancelled. `work` may report the share done, which is also where it is stopped.

    Work that `must_end` has something to clear up, so a cancel waits for it, as does a signal to stop the editor.
    """
    cancelled, done = Event(), [0.0]

    def progress(share: float) -> None:
        done[0] = share
        if cancelled.is_set():
            raise CancelledError

    dialog, loop = _Dialog(label, parent), QEventLoop()
    dialog.canceled.connect(cancelled.set)
    worker = ThreadPoolExecutor(1, "job")
    future = worker.submit(work, progress)

    def poll() -> None:
        if future.done() or (cancelled.is_set() and not must_end):
            loop.quit()
        elif cancelled.is_set():
            dialog.setLabelText("Stopping…")
        elif done[0]:
            dialog.setMaximum(_STEPS)
            dialog.setValue(int(done[0] * (_STEPS - 1)))

    timer = QTimer(dialog, interval=_POLL_MS)
    timer.timeout.connect(poll)
    timer.start()
    dialog.show()
    with on_stop(cancelled.set) if must_end else nullcontext():
        loop.exec()
    timer.stop()
    worker.shutdown(wait=False)
    was_cancelled = isinstance(future.exception(), CancelledError) if must_end else cancelled.is_set()
    dialog.hide()
    dialog.deleteLater()
    return None if was_cancelled else future.result()
