"""An unexpected exception is logged and shown, and the document stays open."""

import faulthandler
import logging
import sys
import traceback
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from types import TracebackType

from qtpy.QtCore import QObject, Qt, Signal
from qtpy.QtWidgets import QWidget

from tonewright.editor.dialogs import warning
from tonewright.editor.preferences import state_folder
from tonewright.editor.storage.recovery import Recovery
from tonewright.editor.studio import Studio

_LOG_BYTES = 2**20


def log_crashes() -> None:
    """A crash in Qt or the graphics driver raises nothing, so only this can say where it happened."""
    with suppress(OSError):
        state_folder().mkdir(parents=True, exist_ok=True)
        faulthandler.enable((state_folder() / "crash.log").open("ab"))


class ExceptionReporter(QObject):
    _raised = Signal(str, str)

    def __init__(self, window: QWidget, studio: Studio, recovery: Recovery) -> None:
        super().__init__(window)
        self._window, self._studio, self._recovery = window, studio, recovery
        self.log_file = state_folder() / "tonewright.log"
        self._log = logging.Logger("tonewright")
        self._log.addHandler(logging.StreamHandler())
        with suppress(OSError):  # with nowhere to log, the message is still shown
            self.log_file.parent.mkdir(parents=True, exist_ok=True)
            handler = RotatingFileHandler(self.log_file, "a", _LOG_BYTES, 1, "utf-8", delay=True)
            handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
            self._log.addHandler(handler)
        self._shown: set[str] = set()
        self._raised.connect(self._show, Qt.ConnectionType.QueuedConnection)  # never from within a paint
        sys.excepthook = self._catch

    def _catch(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        details = "".join(traceback.format_exception(kind, error, trace))
        self._log.error("%s", details)
        self._raised.emit(f"{kind.__name__}: {error}", details)

    def _show(self, summary: str, details: str) -> None:
        self._studio.playback.set_playing(False)
        self._studio.announced.emit(f"Something went wrong: {summary}")
        if summary not in self._shown:  # a fault in painting would otherwise raise a box for each repaint
            self._shown.add(summary)
            self._recovery.save_now()
            text = f"{summary}\n\nYour project is still open. The details are in {self.log_file}."
            box = warning(self._window, "Something went wrong", text)
            box.setDetailedText(details)
            box.open()
