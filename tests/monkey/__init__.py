"""A seeded monkey that works the real window, and notes whatever goes wrong.

Mouse events go to the window and not to a widget, so Qt routes them as it would a user's. Each action runs from a
timer, which lets the monkey carry on inside modal dialogs. It reads and writes only within its own folder.
The seed and an action's number fix its choices; work on other threads can still make two runs part ways.
"""

import random
import shutil
import time
from dataclasses import asdict

from puppets import puppet_models
from qtpy.QtCore import (
    QEventLoop,
    QPoint,
    QThread,
    QTimer,
)
from qtpy.QtGui import QDrag
from qtpy.QtTest import QTest
from qtpy.QtWidgets import (
    QApplication,
    QDialog,
    QProgressDialog,
)

import tonewright
from census import census
from driving import PLAIN
from monkey.actions import TASKS, WEIGHTS, Actions
from monkey.hands import CEILINGS
from page_catcher import PageCatcher
from tonewright.editor.frame.workspaces import LOOK, NO_WORKSPACE, SHEETS
from tonewright.editor.tools.toolbox import Building
from tonewright.editor.transfer.batch_dialog import BatchDialog
from tonewright.editor.transfer.import_dialog import ImportDialog
from tonewright.projects.edits import value_at

SMALL = {
    "terrain.cells": 24,
    "models": {
        name: {"file": f"builtin:crypt/{name}.glb", "origin": "file"} for name in ("floor", "wall", "wall_torch")
    },
    "terrain.levels": 5,
    "terrain.river.width": 4,
    "camera.target": (0, 3, 0),
    "camera.texels_per_metre": 4,
    **{path: 64 for path in CEILINGS if path.endswith(".rows")},
    "light.rays.steps": 4,
    "output": {"width": 96, "height": 64},
    "export.animation.seconds": 0.2,
    "export.sheet": {"subject": "puppet", "frame": 24, "directions": 2},
}
_MOST_THINGS, _GAME, _VIEW = 60, (96, 54), (300, 200)
_STRETCH = 5  # actions in a row with the window drawn, or with it held
_LONGEST_STAY = 150  # actions in a row in dialogs


class Monkey(Actions):
    def __init__(self, window, folder, seed, draws_one_in=1):
        """Drawing costs more than all else, so it can hold the window for some stretches, as a slow machine would."""
        super().__init__(window, folder, seed)
        self._draws_one_in = draws_one_in
        PageCatcher(window)
        self._left, self._loop = 0, QEventLoop()
        self._task = ""
        self.viewport.setMaximumSize(*_VIEW)
        self._unfinished = [(0, None)]  # for each such action, the depth of its event loop, and its dialog
        self._waiting_since, self._in_dialogs = None, 0
        self._next, self._nudge = QTimer(window, singleShot=True), QTimer(window, interval=1000)
        self._next.timeout.connect(self._step)
        self._nudge.timeout.connect(self._next.start)  # PySide drops a call that comes while an exception is pending

    def start_afresh(self):
        """Opens the small project in the first layout, and counts what the window then holds."""
        models = puppet_models(self._start.parent / "assets") | SMALL["models"]
        tonewright.save(tonewright.load("valley", SMALL | {"models": models}), self._start)
        self.document.history.setClean()
        self.window.files.open(self._start)
        self._forget_the_past()
        for title in self.window.docks.by_title:
            self.window.docks.panel(title)  # they are made only when first seen
        self.window.docks.panel("Match").thumbnails._texels_across = _GAME[0]
        for workspace in (SHEETS, NO_WORKSPACE, LOOK):
            self.window.docks.show_workspace(workspace)
        self.window.docks.reset()
        self.window.resize(660, 400)
        self._first_frame = self._frame_at(0)  # the reset may have entered what was left half typed
        return census(self.window)

    def _forget_the_past(self):
        """So that what follows can be replayed without what came before."""
        shutil.rmtree(self._written)
        self._written.mkdir()
        self._task = ""
        self.window.references.select(None)
        self.viewport.set_view("final")
        self.studio.toolbox.set_building(**asdict(Building()))

    def play(self, actions):
        """Then it closes any dialog, undoes everything and redoes it."""
        self._left, self._began = actions, time.process_time()
        self._next.start(0)
        self._nudge.start()
        self._loop.exec()
        self._nudge.stop()
        self.window.setUpdatesEnabled(True)
        try:
            self._check_undo()
        except Exception as error:
            self._note_exception(error)

    def _step(self):
        QDrag.cancel()  # one out of a list has a loop of its own, and would wait for a real button to be let go
        popup, dialog, level = QApplication.activePopupWidget(), self._dialog(), QThread.currentThread().loopLevel()
        levels, dialogs = zip(*self._unfinished, strict=True)
        is_returning = len(levels) > 1 and not popup and dialog in dialogs  # from a dialog that has been answered
        if level <= levels[-1] or is_returning or self._is_held_up(dialog):
            self._next.start(5)
            return
        if self._left <= 0 and not (popup or dialog):
            self._loop.quit()
            return
        self._next.start(0)  # first, since the action may not return until a dialog has been answered
        self._unfinished.append((level, dialog))
        try:
            if dialog and self._held:  # it came up during a drag
                QTest.mouseRelease(dialog.windowHandle(), self._held, PLAIN, QPoint(1, 1))
                self._held = None
            elif self._left <= 0:
                (popup or dialog).close()
            else:
                self._act(popup, dialog)
        except Exception as error:
            self._note_exception(error)
        finally:
            self._unfinished.pop()

    def _dialog(self):
        shown = (each for each in QApplication.topLevelWidgets() if isinstance(each, QDialog) and each.isVisible())
        return QApplication.activeModalWidget() or next(shown, None)

    def _is_held_up(self, dialog):
        """By work in progress, which it mostly lets finish."""
        is_reading = isinstance(dialog, ImportDialog) and not dialog.reading and dialog.preview.text() == "Reading…"
        is_reading = is_reading or (isinstance(dialog, BatchDialog) and dialog.is_reading)
        if not (is_reading or isinstance(dialog, QProgressDialog)):
            self._waiting_since = None
            return False
        is_new, now = self._waiting_since is None, time.monotonic()
        is_impatient = self._chance(0.2) if is_new else now - self._waiting_since > 3
        if is_new or is_impatient:
            self._waiting_since = now
        return not is_impatient

    def _choose_action(self):
        if self.window.docks.workspace == SHEETS and self._chance(0.75):
            return "sheets"  # most other actions would leave it
        if not (self._task in TASKS and self._chance(0.6)):
            self._task = self.random.choices([*WEIGHTS], [*WEIGHTS.values()])[0]
        return self._task

    def _act(self, popup, dialog):
        if not (popup or dialog):
            self._keep_small()
            if self._first_frame is None:
                index = self.document.history.index()
                self._first_frame = self._frame_at(0)
                self.document.history.setIndex(index)
        self.window.setUpdatesEnabled(self.action // _STRETCH % self._draws_one_in == 0)
        self.random.seed(f"{self.seed} {self.action}")
        random.seed(self.random.random())  # for Roll
        name = "menu" if popup else "dialog" if dialog else self._choose_action()
        self._in_dialogs = self._in_dialogs + 1 if popup or dialog else 0
        if self._in_dialogs > _LONGEST_STAY:
            self._note(self.exceptions, "it found no way out of a dialog")
            self._in_dialogs = 0
            (popup or dialog).close()
            return
        self._left -= 1
        self._note_time(time.process_time() - self._began)
        self._began = time.process_time()
        self.counts[name] += 1
        self.trail.append(name)
        getattr(self, f"_do_{name}")(*filter(None, [popup or dialog]))

    def _keep_small(self):
        project = self.document.project
        changes = {path: most for path, most in CEILINGS.items() if value_at(project, path) > most}
        if len(project.things) > _MOST_THINGS:
            changes["things"] = project.things[:_MOST_THINGS]
        if (game := project.output.game) and max(game) > max(_GAME):
            changes["output.game"] = _GAME
        if not project.export.animation.seconds:
            changes["export.animation.seconds"] = 0.2
        if changes:
            self.document.edit(changes, "Keep it small")
