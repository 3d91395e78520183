"""Works the real window with mouse and key events."""

import numpy as np
from qtpy.QtCore import QEvent, QPoint, QPointF, Qt, QTimer
from qtpy.QtGui import QImage, QMouseEvent, QWheelEvent
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QApplication, QFileDialog, QLineEdit, QScrollArea, QWidget

from tonewright.editor.widgets.layout import Fold
from tonewright.exchange.exports.kinds import EXPORTERS

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def to_array(image):
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3]


def in_window(widget, point):
    """The window that the system would send its events to, and the point within that."""
    native = widget if widget.windowHandle() else widget.nativeParentWidget()
    return native.windowHandle(), widget.mapTo(native, point)


def pressing(text):
    """An answer to a message box."""
    return lambda box: next(button for button in box.buttons() if button.text() == text).click()


class Driver:
    TICK = QPoint(6, 8)  # where a check box is, from its widget's corner

    def __init__(self, qtbot, window):
        self.qtbot, self.window, self.studio = qtbot, window, window.studio
        self.document, self.viewport = window.studio.document, window.studio.viewport

    @property
    def project(self):
        return self.document.project

    def frame(self):
        """What the viewport shows once every world is built."""

        def is_finished():
            self.grab()
            return self.viewport.is_whole and not self.studio.worlds.is_busy

        self.qtbot.waitUntil(is_finished, timeout=30000)
        return to_array(self.grab())

    def grab(self):
        return self.viewport.grabFramebuffer() if self.viewport.has_gl else self.viewport.grab().toImage()

    def measure(self):
        self.frame()
        samples = self.viewport.samples
        self.studio.playback.seek(self.studio.playback.time + 1e-9)
        self.grab()
        self.qtbot.waitUntil(lambda: self.viewport.samples is not samples)

    def panel(self, title):
        self.window.docks.bring_forward(title)
        QApplication.processEvents()
        return self.window.docks.panel(title)

    def field(self, title, path):
        widget = ancestor = self.panel(title).findChild(QWidget, path)
        while ancestor := ancestor.parentWidget():
            if isinstance(ancestor, Fold):
                ancestor.heading.setChecked(True)
            elif isinstance(ancestor, QScrollArea):
                QApplication.processEvents()
                ancestor.ensureWidgetVisible(widget)
        return widget

    def focus(self, widget=None):
        self.window.activateWindow()
        self.qtbot.waitUntil(lambda: QApplication.activeWindow() is self.window)
        (widget or self.viewport).setFocus()

    def press(self, keys):
        self.focus()
        QTest.keySequence(self.viewport, keys)

    def search(self, text):
        """Goes to the first thing that the search box finds."""
        self.press("Ctrl+K")
        box = QApplication.focusWidget()
        QTest.keyClicks(box, text)
        QTest.keyClick(box.results, Qt.Key.Key_Return)
        self.qtbot.wait(20)

    def click(self, widget, point=None, modifiers=PLAIN):
        QTest.mouseClick(widget, LEFT, modifiers, point or widget.rect().center())

    def choose(self, box, text):
        box.showPopup()
        rows = box.view()
        rows.setCurrentIndex(box.model().index(box.findText(text), 0))
        QTest.keyClick(rows, Qt.Key.Key_Return)

    def drag(self, widget, *points, button=LEFT, modifiers=PLAIN):
        QTest.mousePress(widget, button, modifiers, points[0])
        for point in points[1:]:
            QTest.mouseMove(widget, point)
        QTest.mouseRelease(widget, button, modifiers, points[-1])

    def on_screen(self, *point):
        return self.studio.toolbox.view_mapping().on_screen(np.array([point], float))[0].toPoint()

    def handle(self, axis, along=-1):
        """A point of one of the selection's handles."""
        line = next(each.line for each in self.studio.pointer.select.handles().all if each.axis == axis)
        return QPointF(*line[along]).toPoint()

    def hover(self, point):
        none = Qt.MouseButton.NoButton
        QApplication.sendEvent(self.viewport, QMouseEvent(QEvent.Type.MouseMove, point, point, none, none, PLAIN))

    def wheel(self, point, notches):
        place, phase = QPointF(point), Qt.ScrollPhase.NoScrollPhase
        turn = QPoint(0, 120 * notches)
        QApplication.sendEvent(
            self.viewport, QWheelEvent(place, place, QPoint(), turn, Qt.MouseButton.NoButton, PLAIN, phase, False)
        )

    def type_into(self, widget, text):
        widget.selectAll()
        QTest.keyClicks(widget, text)
        QTest.keyClick(widget, Qt.Key.Key_Return)

    def answer(self, *replies):
        """Answers the next modal dialogs in turn: a standard button, text to enter, or a function of the dialog."""

        def attempt():
            dialog, reply = QApplication.activeModalWidget(), replies[0]
            if dialog is None or dialog.property("answered"):
                QTimer.singleShot(10, self.window, attempt)
                return
            dialog.setProperty("answered", True)
            if replies[1:]:
                self.answer(*replies[1:])
            if hasattr(reply, "value"):
                self.click(dialog.button(reply))
            elif callable(reply):
                reply(dialog)
            else:
                entry = dialog.findChild(QLineEdit, "fileNameEdit" if isinstance(dialog, QFileDialog) else "")
                entry.setText(str(reply))
                dialog.accept()

        QTimer.singleShot(0, self.window, attempt)

    def export_dialog(self):
        self.press("Ctrl+E")
        dialog = QApplication.activeModalWidget()
        dialog.setProperty("answered", True)
        return dialog

    def choose_export(self, dialog, kind):
        row = dialog.kinds.item(list(EXPORTERS).index(kind))
        self.click(dialog.kinds.viewport(), dialog.kinds.visualItemRect(row).center())

    def warning(self):
        """Dismisses the message on screen, and returns its text."""
        self.qtbot.waitUntil(lambda: hasattr(QApplication.activeModalWidget(), "text"))
        box = QApplication.activeModalWidget()
        text = box.text()
        box.accept()
        return text
