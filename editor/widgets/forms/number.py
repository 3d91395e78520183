"""A number as one bar: drag it, or click it and type."""

import math

from qtpy.QtCore import QEvent, QObject, QPointF, QRectF, Qt, Signal
from qtpy.QtGui import QColor, QKeyEvent, QLinearGradient, QMouseEvent, QPainter, QPaintEvent
from qtpy.QtWidgets import QLineEdit, QWidget

from tonewright.editor.document import GestureGrouper
from tonewright.editor.style import ACCENT, CONTROL, MUTED, RAISED, TEXT
from tonewright.editor.widgets.forms.entry import clamped, number_in, show_message

MIXED = "Mixed"
_DRAG_THRESHOLD = 3
_FINE = 0.1
_KEY_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Down: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: 1}


class NumberBar(QWidget):
    """Emits `asked` without changing its own value. Its owner applies the change and calls `show_value`."""

    asked = Signal(float, object)  # a value, and the gesture that it belongs to
    is_gauge = True  # it fills up to its value

    def __init__(self, label: str, low: float, high: float, unit: str = "", is_whole: bool = False) -> None:
        super().__init__()
        self.set_range(label, low, high, unit, is_whole)
        self.value = low
        self.is_marked = False
        self.is_mixed = False  # it stands for several values, which differ
        self.zero_text = ""
        self.track: list[QColor] = []  # colours to show along it
        self._press: QPointF | None = None
        self._gesture: object = None
        self._place = 0.0
        self._keys = GestureGrouper()
        self.setFixedHeight(22)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.SizeHorCursor)
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance(f"{label}{high:.{self.decimals}f} {unit}") + 26)
        self.entry = QLineEdit(self)
        self.entry.hide()
        self.entry.installEventFilter(self)

    def set_range(self, label: str, low: float, high: float, unit: str = "", is_whole: bool = False) -> None:
        self.label, self.low, self.high, self.unit = label, low, high, unit
        self.decimals = 0 if is_whole or high - low > 200 else 1 if high - low > 24 else 2
        self._is_whole = is_whole
        self._is_logarithmic = low > 0 and high / low > 25 and high > 1
        self._power = 4 if low == 0 and high > 1e5 else 1  # a count in millions still has room for thousands
        self.setAccessibleName(label)

    def show_value(self, value: float, is_marked: bool = False) -> None:
        self.value, self.is_marked = value, is_marked
        self.update()

    def _place_of(self, value: float) -> float:
        if self._is_logarithmic:
            return math.log(value / self.low) / math.log(self.high / self.low)
        return math.pow(max((value - self.low) / (self.high - self.low), 0), 1 / self._power)

    def _value_at(self, place: float) -> float:
        if self._is_logarithmic:
            return self.low * math.pow(self.high / self.low, place)
        return self.low + (self.high - self.low) * math.pow(place, self._power)

    def _places_in(self, pixels: float) -> float:
        return pixels / self.width()

    def _ask(self, value: float, gesture: object) -> None:
        self.asked.emit(min(max(round(value, self.decimals), self.low), self.high), gesture)

    def words_box(self) -> QRectF:
        return QRectF(self.rect()).adjusted(0, 0, 0, -3 if self.track else 0)

    def paint_picture(self, painter: QPainter) -> None:
        """Over the bar."""

    def paintEvent(self, _event: QPaintEvent) -> None:
        box = QRectF(self.rect())
        place = self._place_of(self.value)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(CONTROL))
            painter.drawRoundedRect(box, 3, 3)
            if self.track:
                gradient = QLinearGradient(box.topLeft(), box.topRight())
                gradient.setStops([(index / (len(self.track) - 1), each) for index, each in enumerate(self.track)])
                painter.fillRect(box.adjusted(0, box.height() - 4, 0, 0), gradient)
                painter.fillRect(QRectF((box.width() - 2) * place, box.height() - 7, 2, 7), QColor("white"))
            elif self.is_gauge and not self.is_mixed:
                painter.setBrush(QColor(RAISED))
                painter.drawRoundedRect(QRectF(0, 0, box.width() * place, box.height()), 3, 3)
            if self.hasFocus():
                painter.setPen(QColor(MUTED))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 3, 3)
            text = self.words_box().adjusted(7, 0, -7, 0)
            painter.setPen(QColor(TEXT if self.isEnabled() else MUTED))
            painter.drawText(text, Qt.AlignmentFlag.AlignVCenter, self.label)
            painter.setPen(QColor(ACCENT if self.is_marked else TEXT if self.isEnabled() else MUTED))
            decimals = self.decimals or int(round(self.value, 1) % 1 != 0)
            figure = f"{self.value:.{decimals}f}{'' if self.unit in ('°', '×', '') else ' '}{self.unit}"
            figure = self.zero_text if self.zero_text and not self.value else figure
            if self.is_mixed:
                painter.setPen(QColor(MUTED))
                figure = MIXED
            painter.drawText(text, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, figure)
            self.paint_picture(painter)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._press = event.position()
            self._place = self._place_of(self.value)
            self._gesture = None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._press is None:
            return
        moved = event.position().x() - self._press.x()
        if self._gesture or abs(moved) >= _DRAG_THRESHOLD:
            speed = _FINE if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            self._gesture = self._gesture or object()
            self._press = event.position()
            self._place += self._places_in(moved) * speed
            self._ask(self._value_at(min(max(self._place, 0), 1)), self._gesture)

    def mouseReleaseEvent(self, _event: QMouseEvent) -> None:
        if self._press is not None and not self._gesture:
            self._start_typing()
        self._press = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if steps := _KEY_STEPS.get(Qt.Key(event.key())):
            steps *= 10 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            self._ask(self.value + steps * 10**-self.decimals, self._keys.gesture())
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._start_typing()
        else:
            super().keyPressEvent(event)

    def eventFilter(self, _entry: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() == Qt.Key.Key_Escape:
                self.entry.setModified(False)
            if event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_Enter):
                self.setFocus()
                self._finish_typing()
                return True
        elif event.type() == QEvent.Type.FocusOut:
            self._finish_typing()
        return False

    def _start_typing(self) -> None:
        self.entry.setGeometry(self.rect())
        self.entry.setText("" if self.is_mixed else f"{self.value:.10g}")
        self.entry.selectAll()
        self.entry.show()
        self.entry.setFocus()

    def _finish_typing(self) -> None:
        was_typed = self.entry.isModified()
        self.entry.setModified(False)
        self.entry.hide()
        if not was_typed:
            return
        text = self.entry.text().strip().removesuffix(self.unit)
        value = number_in(text.replace(",", "" if self._power > 1 else "."))
        if value is None:
            show_message(self, f"{self.label}: {text!r} should be a number from {self.low:g} to {self.high:.10g}")
        else:
            value = clamped(self, value, self.low, self.high)
            self.asked.emit(round(value) if self._is_whole else value, None)


class ScrubBar(NumberBar):
    """For a range too wide to lay along a bar. Each pixel of a drag is one `step`."""

    is_gauge = False

    def __init__(self, label: str, low: float, high: float, unit: str, step: float, decimals: int) -> None:
        super().__init__(label, low, high, unit)
        self._step, self.decimals, self._is_logarithmic = step, decimals, False

    def _places_in(self, pixels: float) -> float:
        return pixels * self._step / (self.high - self.low)
