"""Notes exceptions, GL errors and frames that undo gets wrong."""

import logging
import sys
import threading
import time
import traceback
import warnings
from collections import Counter, deque
from contextlib import ExitStack, chdir, contextmanager

import numpy as np
from qtpy.QtCore import (
    QEvent,
    qInstallMessageHandler,
)
from qtpy.QtOpenGL import QOpenGLDebugLogger, QOpenGLDebugMessage
from qtpy.QtWidgets import (
    QApplication,
)

from driving import to_array
from monkey.reach import Reach
from tonewright.editor.worlds import LIVE
from tonewright.projects.files import from_text, to_text

_PATIENCE = 60  # seconds, after which waiting counts as a hang


class Witness:
    def __init__(self, window, folder):
        self.window, self.studio, self.folder = window, window.studio, folder
        self.document, self.viewport = window.studio.document, window.studio.viewport
        self.counts, self.qt_warnings, self.trail = Counter(), Counter(), deque(maxlen=12)
        self.first_warned, self.slowest = {}, []
        self.exceptions, self.gl_errors, self.wrong_frames = [], [], []
        self.undo_checks = self.steps_undone = self.fresh_frames = 0
        self.reached, self.seconds = Reach(), Counter()  # of the processor, for each kind of action
        self.reached.watch(window)
        self.on_new_fault = lambda text: print(text, end="\n\n", file=sys.stderr, flush=True)
        self._known, self.first_action = set(), 0
        self._first_frame = self.evidence = None  # that is a wrong frame, the right one, and where they differ
        self.document.replaced.connect(self._forget_first_frame)

    @property
    def action(self):
        """The number of the latest."""
        return self.first_action + self.counts.total()

    @property
    def faults(self):
        return [*self.exceptions, *self.gl_errors, *self.wrong_frames]

    def _note(self, faults, text):
        faults.append(f"{text.rstrip()}\nat action {self.action}, after: {'; '.join(self.trail)}")
        if text not in self._known:
            self._known.add(text)
            self.on_new_fault(faults[-1])

    def _note_exception(self, error):
        self._note(self.exceptions, "".join(traceback.format_exception(error)))

    def _note_time(self, seconds):
        """The processor's, from the latest action's start."""
        if self.trail:
            self.seconds[self.trail[-1].split()[0]] += seconds
            self.slowest = sorted([*self.slowest, (seconds, self.action, self.trail[-1])], reverse=True)[:5]

    def _note_qt_message(self, _kind, _context, message):
        if "outside target window" not in message:  # QTest's remark on a drag that leaves the window
            self.qt_warnings[message] += 1
            self.first_warned.setdefault(message, f"at action {self.action}, {'; '.join([*self.trail][-2:])}")

    def _note_gl_error(self, message):
        if message.type() == QOpenGLDebugMessage.Type.ErrorType:
            self._note(self.gl_errors, "".join(traceback.format_stack(limit=7)[:-1]) + message.message())

    @contextmanager
    def _listening_to_gl(self):
        """To the driver itself, since Qt clears glGetError as it paints."""
        self._wait_until(self.viewport.isValid)
        logger = QOpenGLDebugLogger()
        logger.messageLogged.connect(self._note_gl_error)
        with self.viewport.gl_renderer():
            assert logger.initialize(), "the driver lacks GL_KHR_debug"
            logger.startLogging(QOpenGLDebugLogger.LoggingMode.SynchronousLogging)
        try:
            yield
        finally:
            with self.viewport.gl_renderer():
                logger.stopLogging()

    @contextmanager
    def watching(self):
        """Catches what Qt, threads, futures and numpy would only print."""
        handler, futures = logging.Handler(), logging.getLogger("concurrent.futures")
        handler.emit = lambda record: self._note(self.exceptions, handler.format(record))
        hooks = (
            (sys, "excepthook", lambda _kind, error, _trace: self._note_exception(error)),
            (sys, "unraisablehook", lambda lost: self._note_exception(lost.exc_value)),
            (threading, "excepthook", lambda lost: self._note_exception(lost.exc_value)),
        )
        with ExitStack() as restoring, warnings.catch_warnings(), chdir(self.folder), self._listening_to_gl():
            warnings.simplefilter("error", RuntimeWarning)
            for owner, name, hook in hooks:
                restoring.callback(setattr, owner, name, getattr(owner, name))
                setattr(owner, name, hook)
            restoring.callback(qInstallMessageHandler, qInstallMessageHandler(self._note_qt_message))
            futures.addHandler(handler)
            restoring.callback(futures.removeHandler, handler)
            yield

    def _wait_until(self, is_done):
        deadline = time.monotonic() + _PATIENCE
        while not is_done():
            assert time.monotonic() < deadline, "the editor never settled"
            QApplication.processEvents()
            time.sleep(0.002)

    def _forget_first_frame(self):
        self._first_frame = None

    def _plain_frame(self):
        """The project alone, at one size and time, however the monkey left the view."""
        studio, viewport = self.studio, self.viewport
        studio.playback.set_playing(False)
        studio.playback.seek(1)
        studio.comparing.set_tiled(False)
        studio.comparing.set_wiping(False)
        studio.toolbox.choose("pan")
        viewport.choose_renderer("gl")
        QApplication.sendEvent(viewport, QEvent(QEvent.Type.Leave))
        limits = viewport.minimumSize(), viewport.maximumSize()
        viewport.setFixedSize(240, 160)
        if (grid := self.window.docks.panel("Palette").grid).selected is not None:
            grid.clicked.emit(grid.selected)  # or it would dim every other colour
        self._wait_until(lambda: viewport.grabFramebuffer() and viewport.is_whole and not studio.worlds.is_busy)
        frame = to_array(viewport.grabFramebuffer())
        viewport.setMinimumSize(limits[0])
        viewport.setMaximumSize(limits[1])
        return frame

    def _frame_at(self, index, variant=""):
        self.document.history.setIndex(index)
        self.document.show_variant(variant)  # which is on show is no step to undo
        return self._plain_frame()

    def _compare(self, frame, wanted, how):
        if (wrong := (frame != wanted).any(-1)).any():
            self.evidence = np.hstack([frame, wanted, np.where(wrong[..., None], np.uint8(255), frame // 4)])
            self._note(self.wrong_frames, f"{wrong.sum()} pixels were wrong {how}")
            self.evidence = None

    def _check_caches(self):
        """The frame that the edits so far have led to should be the one that is drawn from nothing."""
        last = self._plain_frame()
        with self.viewport.gl_renderer() as renderer:
            renderer.forget(LIVE)
        self.viewport._shown.clear()
        self._compare(last, self._plain_frame(), "against a frame drawn afresh")
        self.fresh_frames += 1

    def _check_undo(self):
        history = self.document.history
        index, last = history.index(), self._plain_frame()
        ends = (("undoing", (0,), self._first_frame), ("redoing", (index, self.document.variant), last))
        for deed, place, wanted in ends:
            if wanted is not None:
                self._compare(self._frame_at(*place), wanted, f"after {deed} everything")
        text = to_text(self.document.project)
        if to_text(from_text(text, "the project")) != text:
            self._note(self.exceptions, "the project would not open as it was saved")
        self.undo_checks += 1
        self.steps_undone += index
