"""A seeded monkey that works the real window, and notes whatever goes wrong.

Mouse events go to the window and not to a widget, so Qt routes them as it would a user's. Each action runs from a
timer, which lets the monkey carry on inside modal dialogs. It reads and writes only within its own folder.
A seed fixes its choices; work on other threads can still make two runs part ways.
"""

import logging
import random
import sys
import threading
import time
import traceback
import warnings
from collections import Counter, deque
from contextlib import ExitStack, chdir, contextmanager

from qtpy.compat import isalive
from qtpy.QtCore import (
    QEvent,
    QEventLoop,
    QMimeData,
    QPoint,
    QPointF,
    Qt,
    QThread,
    QTimer,
    QUrl,
    qInstallMessageHandler,
)
from qtpy.QtGui import QColor, QContextMenuEvent, QDragEnterEvent, QDropEvent
from qtpy.QtOpenGL import QOpenGLDebugLogger, QOpenGLDebugMessage
from qtpy.QtTest import QTest
from qtpy.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QColorDialog,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QLineEdit,
    QMenu,
    QMessageBox,
    QProgressDialog,
    QScrollArea,
    QScrollBar,
    QToolBar,
    QWidget,
)

import assets
import tonewright
from census import census
from driving import LEFT, PLAIN, to_array
from tonewright.editor.export_dialog import ExportDialog
from tonewright.editor.import_dialog import ImportDialog
from tonewright.editor.tools.toolbox import TOOLS
from tonewright.editor.watching import Watcher
from tonewright.editor.widgets.layout import Fold
from tonewright.editor.widgets.number import NumberBar
from tonewright.editor.widgets.size_box import SizeBox
from tonewright.projects.edits import value_at, with_values
from tonewright.projects.files import from_text, to_text

SMALL = {
    "terrain.cells": 24,
    "terrain.levels": 5,
    "terrain.river.width": 4,
    "camera.target": (0, 3, 0),
    "light.rays.steps": 4,
    "output": {"width": 96, "height": 64},
    "export.animation.seconds": 0.2,
}
# Slow at their largest, so the monkey keeps them under these. benchmarks/limits.py goes all the way.
CEILINGS = {
    "terrain.cells": 64,
    "grass.blades": 3000,
    "output.width": 160,
    "output.height": 120,
    "export.animation.seconds": 0.3,
}
WEIGHTS = {
    "widget": 34,
    "stroke": 16,
    "command": 14,
    "undo": 7,
    "redo": 4,
    "compare": 3,
    "import": 3,
    "dock": 3,
    "resize": 2,
    "wheel": 2,
    "keys": 2,
    "costly_setting": 1,
    "save": 1.5,
    "open": 0.7,
    "change_on_disk": 0.7,
}
TEXTS = ("", " ", "0", "-1", "2", "0.5", "1e9", "nan", "inf", "1, 2", "1, 2, 3", "[]", "{}", "null", "true", "auto")
TEXTS += ("winter", "My theme", "a.b", "<b>&x", "é谷", "x" * 70, "#80a050", "seed=1,2", "light.hour=3,x", "camera=1")
DAMAGED = {"cut.png": assets.one_of_each()["photo.png"][:200], "empty.obj": "", "cut.tonewright": '{"format": 1, "se'}
_CONTROLS = (QAbstractButton, QAbstractItemView, QAbstractSlider, QAbstractSpinBox, QComboBox, QLineEdit)
_Button, _Key, _Modifier, _Area = Qt.MouseButton, Qt.Key, Qt.KeyboardModifier, Qt.DockWidgetArea
_KEYS = (_Key.Key_Up, _Key.Key_Down, _Key.Key_Left, _Key.Key_Right, _Key.Key_Backspace, _Key.Key_Return, _Key.Key_End)
_OPENED = (".tonewright", ".zip", ".png")
_LONGEST_STAY = 150  # actions in a row in dialogs
_PATIENCE = 120  # seconds, after which waiting counts as a hang


def _is_control(widget):
    is_own = type(widget).__module__.startswith("tonewright") and hasattr(type(widget).mousePressEvent, "__code__")
    return (is_own or isinstance(widget, _CONTROLS)) and not isinstance(widget, QScrollBar)


def _is_costly(widget):
    labels = ("Length", "Frame rate", "Texel size") * isinstance(widget.window(), ExportDialog)
    labels += ("Size",) * isinstance(widget.window(), ImportDialog)
    boxes = widget.window().findChildren(SizeBox) if isinstance(widget.window(), ExportDialog) else []
    names = (widget.objectName(), widget.parentWidget().objectName())
    return (
        any(name in CEILINGS for name in names)
        or (isinstance(widget, NumberBar) and widget.label in labels)
        or any(box.isAncestorOf(widget) for box in boxes)
    )


class Monkey:
    def __init__(self, window, folder, seed):
        self.window, self.studio, self.folder = window, window.studio, folder
        self.document, self.viewport = window.studio.document, window.studio.viewport
        self.random = random.Random(seed)
        random.seed(seed)  # for Roll
        self.counts, self.qt_warnings, self.trail = Counter(), Counter(), deque(maxlen=12)
        self.exceptions, self.gl_errors, self.wrong_frames = [], [], []
        self.undo_checks = self.steps_undone = 0
        files = assets.one_of_each() | DAMAGED
        self._assets = [assets.written(folder / "assets" / name, content) for name, content in files.items()]
        self._written = folder / "written"
        self._written.mkdir()
        self._start = folder / "start.tonewright"
        self._first_frame, self._left, self._loop = None, 0, QEventLoop()
        self._unfinished = [(0, None)]  # for each such action, the depth of its event loop, and its dialog
        self._waiting_since, self._in_dialogs, self._held = None, 0, None
        self._next, self._nudge = QTimer(window, singleShot=True), QTimer(window, interval=1000)
        self._next.timeout.connect(self._step)
        self._nudge.timeout.connect(self._next.start)  # PySide drops a call that comes while an exception is pending
        self.document.replaced.connect(self._forget_first_frame)

    @property
    def faults(self):
        return [*self.exceptions, *self.gl_errors, *self.wrong_frames]

    # Watching

    def _note(self, faults, text):
        is_new = not any(each.startswith(text.rstrip()) for each in faults)
        faults.append(f"{text.rstrip()}\nat action {self.counts.total()}, after: {'; '.join(self.trail)}")
        if is_new:
            print(faults[-1], end="\n\n", file=sys.stderr, flush=True)

    def _note_exception(self, error):
        self._note(self.exceptions, "".join(traceback.format_exception(error)))

    def _note_qt_message(self, _kind, _context, message):
        if "outside target window" not in message:  # QTest's remark on a drag that leaves the window
            self.qt_warnings[message] += 1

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
        limits, spotlight = (viewport.minimumSize(), viewport.maximumSize()), viewport.spotlight
        viewport.setFixedSize(240, 160)
        viewport.spotlight = None
        self._wait_until(lambda: viewport.grabFramebuffer() and viewport.is_whole and not studio.worlds.is_busy)
        frame = to_array(viewport.grabFramebuffer())
        viewport.spotlight = spotlight
        viewport.setMinimumSize(limits[0])
        viewport.setMaximumSize(limits[1])
        return frame

    def _frame_at(self, index):
        self.document.history.setIndex(index)
        return self._plain_frame()

    def _check_undo(self):
        history = self.document.history
        index, last = history.index(), self._plain_frame()
        for deed, target, wanted in (("undoing", 0, self._first_frame), ("redoing", index, last)):
            if wanted is not None and (wrong := (self._frame_at(target) != wanted).any(-1)).any():
                self._note(self.wrong_frames, f"{deed} everything left {wrong.sum()} pixels wrong")
        text = to_text(self.document.project)
        if to_text(from_text(text, "the project")) != text:
            self._note(self.exceptions, "the project would not open as it was saved")
        self.undo_checks += 1
        self.steps_undone += index

    def start_afresh(self):
        """Opens the small project in the first layout, and counts what the window then holds."""
        tonewright.save(tonewright.load("valley", SMALL), self._start)
        self.document.history.setClean()
        self.window.files.open(self._start)
        self.window.docks.reset()
        self.window.resize(660, 400)
        self._first_frame = self._plain_frame()
        return census(self.window)

    # Running

    def play(self, actions):
        """Then it closes any dialog, undoes everything and redoes it."""
        self._left = actions
        self._next.start(0)
        self._nudge.start()
        self._loop.exec()
        self._nudge.stop()
        self._check_undo()

    def _step(self):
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
        if not (is_reading or isinstance(dialog, QProgressDialog)):
            self._waiting_since = None
            return False
        is_new, now = self._waiting_since is None, time.monotonic()
        is_impatient = self._chance(0.2) if is_new else now - self._waiting_since > 3
        if is_new or is_impatient:
            self._waiting_since = now
        return not is_impatient

    def _act(self, popup, dialog):
        if not (popup or dialog):
            self._keep_small()
            if self._first_frame is None:
                index = self.document.history.index()
                self._first_frame = self._frame_at(0)
                self.document.history.setIndex(index)
        name = "menu" if popup else "dialog" if dialog else self.random.choices([*WEIGHTS], [*WEIGHTS.values()])[0]
        self._in_dialogs = self._in_dialogs + 1 if popup or dialog else 0
        if self._in_dialogs > _LONGEST_STAY:
            self._note(self.exceptions, "it found no way out of a dialog")
            self._in_dialogs = 0
            (popup or dialog).close()
            return
        self._left -= 1
        self.counts[name] += 1
        self.trail.append(name)
        getattr(self, f"_do_{name}")(*filter(None, [popup or dialog]))

    def _keep_small(self):
        project = self.document.project
        changes = {path: most for path, most in CEILINGS.items() if value_at(project, path) > most}
        if not project.export.animation.seconds:
            changes["export.animation.seconds"] = 0.2
        if changes:
            self.document.edit(changes, "Keep it small")

    def _say(self, detail):
        self.trail[-1] += f" {detail}"

    # Hands

    def _chance(self, share):
        return self.random.random() < share

    def _point_in(self, widget, stray=0.0):
        across, down = (self.random.uniform(-stray, 1 + stray) for _ in range(2))
        return QPoint(int(across * widget.width()), int(down * widget.height()))

    def _drag(self, widget, points, button=LEFT, modifiers=PLAIN, midway=None):
        native = widget if widget.windowHandle() else widget.nativeParentWidget()
        handle, points = native.windowHandle(), [widget.mapTo(native, point) for point in points]
        QTest.mouseMove(handle, points[0])
        QTest.mousePress(handle, button, modifiers, points[0])
        for index, point in enumerate(points[1:]):
            if isalive(handle):
                QTest.mouseMove(handle, point)
            if midway and index == 0:
                self._held = button
                midway()
                self._held = None
        QTest.mouseRelease(handle if isalive(handle) else self.window.windowHandle(), button, modifiers, points[-1])

    def _click(self, widget):
        self._drag(widget, [widget.rect().center()])

    def _modifiers(self):
        return self.random.choices((PLAIN, _Modifier.ShiftModifier, _Modifier.ControlModifier), (6, 1, 1))[0]

    def _type(self, entry, text):
        entry.selectAll()
        QTest.keyClick(entry, _Key.Key_Delete)
        entry.insert(text)  # QTest can type only ASCII
        if self._chance(0.9):  # or else it is left half typed
            QTest.keyClick(entry, _Key.Key_Return)

    def _command(self, name):
        self._say(name)
        action = self.window.menus.actions[name]
        if action.shortcuts() and QApplication.activeWindow() is self.window and self.viewport.hasFocus():
            QTest.keySequence(self.viewport, action.shortcut())
        else:
            action.trigger()

    def _work(self, widget):
        self._say(f"{type(widget).__name__}({widget.objectName() or widget.accessibleName()})")
        ancestor = widget
        while ancestor := ancestor.parentWidget():
            if isinstance(ancestor, QScrollArea):
                ancestor.ensureWidgetVisible(widget)
        if isinstance(widget, QAbstractItemView):
            widget = widget.viewport()
        if isinstance(widget, QAbstractButton | QComboBox):
            self._click(widget)
        elif isinstance(widget, QLineEdit | QAbstractSpinBox):
            widget.setFocus()
            self._type(widget.findChild(QLineEdit) or widget, self.random.choice(TEXTS))
        elif isinstance(widget, NumberBar) and self._chance(0.4):
            self._click(widget)
            if isalive(widget) and widget.entry.isVisible():
                self._type(widget.entry, str(self.random.choice((widget.low, widget.high, self.random.choice(TEXTS)))))
        else:
            self._fiddle(widget)

    def _fiddle(self, widget):
        point, luck = self._point_in(widget), self.random.random()
        if luck < 0.1:
            menu = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, widget.mapToGlobal(point))
            QApplication.sendEvent(widget, menu)
        elif luck < 0.2:
            QTest.mouseDClick(widget, LEFT, PLAIN, point)
            QTest.mouseRelease(widget, LEFT, PLAIN, point)
        elif luck < 0.3:
            QTest.keyClick(widget, self.random.choice(_KEYS))
        else:
            points = [point, *(self._point_in(widget, 0.3) for _ in range(self.random.randrange(4)))]
            is_in_window = not isinstance(widget.window(), QDialog)
            midway = self._interrupt if is_in_window and self._chance(0.35) else None
            self._drag(widget, points, _Button.RightButton if self._chance(0.1) else LEFT, self._modifiers(), midway)

    def _work_within(self, *owners):
        controls = [each for owner in owners for each in owner.findChildren(QWidget) if each.isVisible()]
        if controls := [each for each in controls if _is_control(each) and each.isEnabled() and not _is_costly(each)]:
            kind = self.random.choice([*dict.fromkeys(map(type, controls))])  # or it would meet little but numbers
            self._work(self.random.choice([each for each in controls if type(each) is kind]))

    def _interrupt(self):
        """A shortcut while the mouse is held."""
        names = ("redo", "delete", "duplicate", "roll", "tiles", "wipe", "perspective", "renderer.flat")
        names += ("save_as", f"tool.{self.random.choice([*TOOLS])}")
        self._command("undo" if self._chance(0.4) else self.random.choice(names))

    def _drop(self, path):
        self._say(path.name)
        data, rest = QMimeData(), (LEFT, PLAIN)
        data.setUrls([QUrl.fromLocalFile(str(path))])
        QApplication.sendEvent(self.window, QDragEnterEvent(QPoint(9, 9), Qt.DropAction.CopyAction, data, *rest))
        QApplication.sendEvent(self.window, QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, *rest))

    def _projects(self):
        return [self._start, *sorted(path for path in self._written.iterdir() if path.suffix in _OPENED)]

    # Actions

    def _do_widget(self):
        if self._chance(0.12):
            self._work_within(*self.window.findChildren(QToolBar))
            return
        docks = self.window.docks
        shown = [title for title in docks.by_title if docks.panel(title).isVisible()]
        title = shown[0] if shown and self._chance(0.6) else self.random.choice([*docks.by_title])
        self._say(title)
        docks.bring_forward(title)
        for fold in docks.panel(title).findChildren(Fold):
            if self._chance(0.3):
                fold.heading.setChecked(True)
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        self._work_within(docks.panel(title))

    def _do_stroke(self):
        self.window.activateWindow()
        if self._chance(0.6):
            self._command(f"tool.{self.random.choice([*TOOLS, 'place', 'place', 'select', 'select'])}")
        start, button = self._point_in(self.viewport), self.random.choices((LEFT, _Button.RightButton), (8, 1))[0]
        if self._chance(0.6):
            start = (start + self.viewport.rect().center() * 3) / 4  # where the land is, and things are placed
        reach = self.random.choice((3, 20, 20, 400))
        steps = [QPoint(*(self.random.randint(-reach, reach) for _ in "xy")) for _ in range(self.random.randrange(5))]
        midway = self._interrupt if self._chance(0.2) else None
        self._drag(self.viewport, [start, *(start + step for step in steps)], button, self._modifiers(), midway)

    def _do_command(self):
        names = [name for name in self.window.menus.actions if not name.startswith(("quit", "new.", "open", "tool."))]
        name = self.random.choice([*names, *["export", "view.final", "renderer.gl", "home"] * 3])
        if name == "paste":
            QApplication.clipboard().setText(self.random.choice((*TEXTS, *["#102030 #f0e0c0 #608040"] * 9)))
        self._command(name)

    def _do_undo(self):
        for _ in range(self.random.choice((1, 1, 2, 6))):
            self._command("undo")

    def _do_redo(self):
        for _ in range(self.random.choice((1, 1, 2, 6))):
            self._command("redo")

    def _do_compare(self):
        if self.window.compare_bar.isVisible() and self._chance(0.6):
            self._work_within(self.window.compare_bar)
        else:
            self._command(self.random.choice(("tiles", "wipe", "pin")))

    def _do_import(self):
        if self._chance(0.3):
            self._command("import")
        else:
            self._drop(self.random.choice(self._assets))

    def _do_dock(self):
        dock, other = self.random.sample([*self.window.docks.by_title.values()], 2)
        area = self.random.choice((_Area.LeftDockWidgetArea, _Area.RightDockWidgetArea, _Area.BottomDockWidgetArea))
        moves = {
            "float": lambda: dock.setFloating(not dock.isFloating()),
            "toggle": dock.toggleViewAction().trigger,
            "move": lambda: self.window.addDockWidget(area, dock),
            "tab": lambda: other.isFloating() or self.window.tabifyDockWidget(other, dock),
            "reset": self.window.menus.actions["reset_layout"].trigger,
        }
        move = self.random.choice([*moves])
        self._say(f"{move} {dock.windowTitle()}")
        moves[move]()

    def _do_resize(self):
        self.window.resize(self.random.randint(300, 760), self.random.randint(200, 480))

    def _do_wheel(self):
        turn = QPoint(0, self.random.choice((-360, -120, -40, 40, 120, 360)))
        QTest.wheelEvent(self.viewport.windowHandle(), QPointF(self._point_in(self.viewport)), turn)

    def _do_keys(self):
        """Walks, or goes to a bookmark."""
        if self._chance(0.5):
            self._command("tool.walk")
        key = self.random.choice((_Key.Key_W, _Key.Key_A, _Key.Key_S, _Key.Key_D, _Key.Key_1, _Key.Key_2))
        QTest.keyPress(self.viewport, key)
        for _ in range(3):
            self.studio.playback.seek(self.studio.playback.time + 0.1)
        QTest.keyRelease(self.viewport, key)

    def _do_costly_setting(self):
        changes = {"terrain.cells": self.random.randint(16, 40), "grass.blades": self.random.choice((0, 1, 2000))}
        self.document.edit(dict([self.random.choice([*changes.items()])]), "Size")

    def _do_save(self):
        self._command(self.random.choice(("save", "save", "save_as")))

    def _do_open(self):
        self._check_undo()
        if self._chance(0.15):
            self._command("new.stage")
        elif self._chance(0.5):
            self._command("open")
        else:
            self._drop(self.random.choice(self._projects()))

    def _do_change_on_disk(self):
        if self.document.path and self._chance(0.5):
            hour = self.random.randrange(24)
            tonewright.save(with_values(self.document.project, {"light.hour": hour}), self.document.path)
        else:
            path = self.random.choice(self._assets)
            path.write_bytes(path.read_bytes())
        for watcher in self.window.findChildren(Watcher):
            watcher.check()  # now, or a reload could fall in the middle of a check of undo

    def _do_menu(self, popup):
        if isinstance(popup, QMenu):
            actions = [each for each in popup.actions() if each.isEnabled() and not each.isSeparator()]
            if actions and self._chance(0.85):
                action = self.random.choice(actions)
                self._say(action.text())
                popup.setActiveAction(action)
                QTest.keyClick(popup, _Key.Key_Return)
                return
        elif (rows := popup.findChild(QAbstractItemView)) and (count := rows.model().rowCount()):
            rows.setCurrentIndex(rows.model().index(self.random.randrange(count), 0))
            self._say(rows.currentIndex().data())
            if rows.currentIndex().data(Qt.ItemDataRole.UserRole) not in CEILINGS:  # to compare
                QTest.keyClick(rows, _Key.Key_Return)
        if isalive(popup):
            popup.close()

    def _do_dialog(self, dialog):
        self._say(dialog.windowTitle())
        buttons = dialog.findChild(QDialogButtonBox)
        if self._chance(0.08) or buttons is None:
            dialog.close()
        elif isinstance(dialog, QFileDialog):
            self._choose_file(dialog)
        elif isinstance(dialog, QColorDialog):
            dialog.setCurrentColor(QColor(self.random.randrange(2**24)))
            dialog.accept()
        elif isinstance(dialog, QMessageBox):
            self._click(self.random.choice(dialog.buttons()))
        elif self._chance(0.6):
            self._work_within(dialog)
        else:
            usable = [each for each in buttons.buttons() if each.isEnabled() and each.isVisible()]
            onward = [each for each in usable if buttons.buttonRole(each) != QDialogButtonBox.ButtonRole.RejectRole]
            self._click(self.random.choice(onward or usable))

    def _choose_file(self, dialog):
        if dialog.fileMode() == QFileDialog.FileMode.ExistingFile:
            path = self.random.choice(self._projects() if dialog.windowTitle() == "Open" else self._assets)
        elif dialog.fileMode() == QFileDialog.FileMode.Directory:
            path = self._written
        else:
            path = self._written / f"{dialog.windowTitle()} {self.random.randrange(4)}"
        self._say(path.name)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
