"""Clicks, drags and types at random, on whatever widget it is given."""

import random

from qtpy.compat import isalive
from qtpy.QtCore import (
    QEvent,
    QMimeData,
    QPoint,
    QPointF,
    Qt,
    QUrl,
)
from qtpy.QtGui import QContextMenuEvent, QDragEnterEvent, QDropEvent
from qtpy.QtTest import QTest
from qtpy.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QLineEdit,
    QScrollArea,
    QScrollBar,
    QWidget,
)

from driving import LEFT, PLAIN, in_window
from monkey.witness import Witness
from tonewright.editor.frame.workspaces import LOOK
from tonewright.editor.sheets.workspace import SheetsWorkspace
from tonewright.editor.tools.toolbox import TOOLS
from tonewright.editor.transfer.export_dialog import ExportDialog
from tonewright.editor.transfer.import_dialog import ImportDialog
from tonewright.editor.widgets.forms.number import NumberBar
from tonewright.editor.widgets.forms.size_box import SizeBox
from tonewright.projects.looks.kinds import LOOKS

# Slow at their largest, so the monkey keeps them under these. benchmarks/limits.py goes all the way.
CEILINGS = {
    "terrain.cells": 40,
    "grass.blades": 1000,
    **{f"look.{name}.rows": 80 for name in LOOKS},
    "output.width": 160,
    "output.height": 120,
    "export.animation.seconds": 0.3,
}
TEXTS = ("", " ", "0", "-1", "2", "0.5", "1e9", "nan", "inf", "1, 2", "1, 2, 3", "[]", "{}", "null", "true", "auto")
TEXTS += ("winter", "My theme", "a.b", "<b>&x", "é谷", "x" * 70, "#80a050", "seed=1,2", "light.hour=3,x", "camera=1")
_CONTROLS = (QAbstractButton, QAbstractItemView, QAbstractSlider, QAbstractSpinBox, QComboBox, QLineEdit)
_Button, _Key, _Modifier = Qt.MouseButton, Qt.Key, Qt.KeyboardModifier
_KEYS = (_Key.Key_Up, _Key.Key_Down, _Key.Key_Left, _Key.Key_Right, _Key.Key_Backspace, _Key.Key_Return, _Key.Key_End)


def _is_control(widget):
    is_own = type(widget).__module__.startswith("tonewright") and hasattr(type(widget).mousePressEvent, "__code__")
    return (is_own or isinstance(widget, _CONTROLS)) and not isinstance(widget, QScrollBar)


def _is_in_sheets(widget):
    return widget is not None and (isinstance(widget, SheetsWorkspace) or _is_in_sheets(widget.parentWidget()))


def _is_costly(widget):
    labels = ("Length", "Frame rate", "Pixel size") * isinstance(widget.window(), ExportDialog)
    labels += ("Size",) * isinstance(widget.window(), ImportDialog)
    labels += ("Frame size", "Frames", "Frame rate", "Zoom", "Texel size") * _is_in_sheets(widget)
    boxes = widget.window().findChildren(SizeBox) if isinstance(widget.window(), ExportDialog) else []
    names = (widget.objectName(), widget.parentWidget().objectName())
    return (
        any(name in CEILINGS for name in names)
        or (isinstance(widget, NumberBar) and widget.label in labels)
        or any(box.isAncestorOf(widget) for box in boxes)
    )


class Hands(Witness):
    def __init__(self, window, folder, seed):
        super().__init__(window, folder)
        self.seed, self.random, self._held = seed, random.Random(), None

    def _say(self, detail):
        self.trail[-1] += f" {detail}"

    def _chance(self, share):
        return self.random.random() < share

    def _panel(self, title):
        self.window.docks.bring_forward(title)
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        return self.window.docks.panel(title)

    def _show_viewport(self):
        self.window.activateWindow()
        if not self.viewport.isVisible():
            self._command(f"workspace.{LOOK}")

    def _point_in(self, widget, stray=0.0):
        across, down = (self.random.uniform(-stray, 1 + stray) for _ in range(2))
        return QPoint(int(across * widget.width()), int(down * widget.height()))

    def _drag(self, widget, points, button=LEFT, modifiers=PLAIN, midway=None):
        (handle, *_), points = zip(*(in_window(widget, point) for point in points), strict=True)
        QTest.mouseMove(handle, points[0])
        if not isalive(handle):  # a dialog that was about to close
            return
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
        names += (
            "cut_things",
            "select_all",
            "quarter_left",
            "tool.pan",
            "save_as",
            f"tool.{self.random.choice([*TOOLS])}",
        )
        self._command("undo" if self._chance(0.4) else self.random.choice(names))

    def _drop(self, *paths):
        self._say(", ".join(path.name for path in paths))
        data, rest = QMimeData(), (LEFT, PLAIN)
        data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        QApplication.sendEvent(self.window, QDragEnterEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, *rest))
        QApplication.sendEvent(self.window, QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, *rest))
