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
    """Stays open after a cancel. Being modal, it stops the user from closing a window that still waits for the work."""

    def __init__(self, label: str, parent: QWidget) -> None:
        super().__init__(label, "Cancel", 0, 0, parent)
        self.setWindowTitle("Tonewright")
        self.setWindowModality(Qt.WindowModality.ApplicationModal)
        self.canceled.disconnect()

    def reject(self) -> None:
        self.canceled.emit()


def run_with_progress(
    parent: QWidget, label: str, work: Callable[[Progress], Result], waits_on_cancel: bool = False
) -> Result | None:
    """Returns None if it was cancelled. `work` may report the fraction done; after a cancel, that call raises.

    With `waits_on_cancel`, a cancel or a signal to stop the editor waits until the work has cleaned up and ended.
    """
    cancelled = Event()
    done = [0.0]

    def progress(share: float) -> None:
        done[0] = share
        if cancelled.is_set():
            raise CancelledError

    dialog = _Dialog(label, parent)
    loop = QEventLoop()
    dialog.canceled.connect(cancelled.set)
    worker = ThreadPoolExecutor(1, "job")
    future = worker.submit(work, progress)

    def poll() -> None:
        if future.done() or (cancelled.is_set() and not waits_on_cancel):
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
    with on_stop(cancelled.set) if waits_on_cancel else nullcontext():
        loop.exec()
    timer.stop()
    worker.shutdown(wait=False)
    was_cancelled = isinstance(future.exception(), CancelledError) if waits_on_cancel else cancelled.is_set()
    dialog.hide()
    dialog.deleteLater()
    return None if was_cancelled else future.result()
