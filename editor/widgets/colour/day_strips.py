"""The colours of the day: a strip of keys each for the sun, the moon, the ambient light and the shadows."""

import numpy as np
from qtpy.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from qtpy.QtGui import (
    QAction,
    QColor,
    QKeyEvent,
    QKeySequence,
    QLinearGradient,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPolygonF,
)
from qtpy.QtWidgets import QWidget

from tonewright.editor.dialogs import tooltip
from tonewright.editor.keys import local_keys
from tonewright.editor.studio import Studio
from tonewright.editor.style import ACCENT, MUTED, TEXT, WELL
from tonewright.editor.widgets.colour.picking import ColourButton
from tonewright.editor.widgets.forms.fields import Binding
from tonewright.editor.widgets.forms.number import NumberBar
from tonewright.editor.widgets.images import ink_on, to_colour
from tonewright.editor.widgets.layout import column, row, tool_button
from tonewright.projects.limits import MAX_DAY_KEYS
from tonewright.projects.settings.light import DayColours, Keys
from tonewright.world.colour.daylight import built_in_keys, keyed_colour, moon_share
from tonewright.world.colour.spaces import from_hex, to_bytes, to_hex

_INSET, _GRAB, _SLACK, _BAND = 6, 7, 3, 19  # pixels
_IDLE = 0.12  # how much of its colour the sun shows by night, and the moon by day
_HELP = "Click to add a key, and drag one to move it. Double-click recolours it, and Delete removes it."


class _AlongTheDay(QWidget):
    def x_of(self, hour: float) -> float:
        return _INSET + (self.width() - 2 * _INSET) * hour / 24

    def hour_at(self, x: float) -> float:
        return round(min(max(24 * (x - _INSET) / (self.width() - 2 * _INSET), 0), 24), 1)


class HourRuler(_AlongTheDay):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._hour, self._gesture = Binding(studio, ("light", "hour")), object()
        self.setFixedHeight(20)
        self.setCursor(Qt.CursorShape.SizeHorCursor)
        self.setAccessibleName("Hour marker")
        self.setToolTip("Drag to change the hour.")
        self._hour.moved.connect(self.update)

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            font = painter.font()
            font.setPixelSize(10)
            painter.setFont(font)
            painter.setPen(QColor(MUTED))
            for hour in range(25):
                x = self.x_of(hour)
                painter.drawLine(QPointF(x, 17 if hour % 3 else 14), QPointF(x, 19))
                if hour % 3 == 0:
                    painter.drawText(QRectF(x - 12, 0, 24, 13), Qt.AlignmentFlag.AlignCenter, str(hour))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(WELL))
            painter.setBrush(QColor(TEXT))
            x = self.x_of(self._hour.value)
            painter.drawPolygon(QPolygonF([QPointF(x - 6, 10), QPointF(x + 6, 10), QPointF(x, 20)]))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._gesture = object()
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self._hour.set(self.hour_at(event.position().x()), self._gesture)


class DayStrip(_AlongTheDay):
    """It shows the built-in day's keys until one is changed, and then all of them become the project's."""

    chosen = Signal()
    picked = Signal()  # a colour is wanted for the chosen key

    def __init__(self, studio: Studio, name: str) -> None:
        super().__init__()
        self._studio, self.name = studio, name
        self.binding = Binding(studio, ("light", "colours", name))
        self.is_current = False
        self._index = len(self.keys) // 2
        # Where a drag began, the keys then, and which of them it holds. The tuple is also the drag's gesture.
        self._held: tuple[float, Keys, int] | None = None
        self._is_dragging = False
        self.setFixedHeight(_BAND + 9)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(self.binding.spec.label)
        for text, run in (("Recolour key…", self.picked), ("Delete key", self.delete_key)):
            action = QAction(text, self)
            action.triggered.connect(run)
            self.addAction(action)
        self.binding.attach(self, self.update)
        self.setToolTip(tooltip(f"{self.binding.spec.help.removeprefix('Hours and colours. ')}\n{_HELP}"))

    @property
    def keys(self) -> Keys:
        return self.binding.value or built_in_keys(self.name)

    @property
    def index(self) -> int:
        """Of the chosen key. Undo may have taken some away."""
        return min(self._index, len(self.keys) - 1)

    def _put(self, keys: Keys, index: int, key: tuple[float, str], gesture: object) -> None:
        changed = sorted([*keys[:index], key, *keys[index + 1 :]])
        self._index = changed.index(key)
        if tuple(changed) != self.keys:
            self.binding.set(changed, gesture)

    def move_key(self, hour: float, gesture: object = None) -> None:
        self._put(self.keys, self.index, (hour, self.keys[self.index][1]), gesture)

    def recolour_key(self, colour: str, gesture: object) -> None:
        self._put(self.keys, self.index, (self.keys[self.index][0], colour), gesture)

    def delete_key(self) -> None:
        if len(keys := self.keys) > 1:
            self.binding.set([*keys[: self.index], *keys[self.index + 1 :]])
        else:
            self._studio.announced.emit("A strip needs one key. Reset brings back the built-in day")

    def _shown(self, hour: float) -> QColor:
        share = {"sun": 1 - moon_share(hour), "moon": moon_share(hour)}.get(self.name, 1)
        well = from_hex(WELL)
        return to_colour(to_bytes(well + (keyed_colour(self.keys, hour) - well) * max(share, _IDLE)))

    def paintEvent(self, _event: QPaintEvent) -> None:
        band = QRectF(_INSET, 0, self.width() - 2 * _INSET, _BAND)
        hours = np.union1d(np.arange(49) / 2, [hour for hour, _ in self.keys]).tolist()
        gradient = QLinearGradient(band.topLeft(), band.topRight())
        gradient.setStops([(hour / 24, self._shown(hour)) for hour in hours])
        with QPainter(self) as painter:
            painter.fillRect(band, gradient)
            painter.setPen(ink_on(self._shown(1.5)))
            painter.drawText(band.adjusted(4, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, self.name.capitalize())
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            x = self.x_of(self._studio.project.light.hour)
            for pen in (QPen(QColor(WELL), 3), QPen(QColor(TEXT), 1)):
                painter.setPen(pen)
                painter.drawLine(QPointF(x, 0), QPointF(x, self.height()))
            for hour, colour in self.keys:
                self._draw_key(painter, hour, colour, QPen(QColor(WELL), 1), 4)
            if self.is_current:
                self._draw_key(painter, *self.keys[self.index], QPen(QColor(ACCENT), 2), 5)

    def _draw_key(self, painter: QPainter, hour: float, colour: str, pen: QPen, half: float) -> None:
        x, outline = self.x_of(hour), ((0, -4), (half, 1), (half, 7), (-half, 7), (-half, 1))
        painter.setPen(pen)
        painter.setBrush(QColor(colour))
        painter.drawPolygon(QPolygonF([QPointF(x + across, _BAND + down) for across, down in outline]))

    def _key_near(self, x: float) -> int | None:
        gap, index = min((abs(self.x_of(hour) - x), index) for index, (hour, _) in enumerate(self.keys))
        return index if gap <= _GRAB else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        x, keys, is_left = event.position().x(), self.keys, event.button() == Qt.MouseButton.LeftButton
        self._held, self._is_dragging = None, False
        if (index := self._key_near(x)) is not None:
            self._index, self._held = index, (x, keys, index) if is_left else None
        elif is_left and len(keys) >= MAX_DAY_KEYS:
            self._studio.announced.emit(f"A strip holds at most {MAX_DAY_KEYS} keys")
        elif is_left:
            key = self.hour_at(x), to_hex(to_bytes(keyed_colour(keys, self.hour_at(x))))
            self._held = x, (*keys, key), len(keys)
            self._put(keys, len(keys), key, self._held)
        self.chosen.emit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        x = event.position().x()
        if self._held is None or not event.buttons():
            is_near = self._key_near(x) is not None
            self.setCursor(Qt.CursorShape.SizeHorCursor if is_near else Qt.CursorShape.CrossCursor)
            return
        start, keys, index = self._held
        self._is_dragging |= abs(x - start) >= _SLACK
        if self._is_dragging:
            hour, colour = keys[index]
            self._put(keys, index, (self.hour_at(self.x_of(hour) + x - start), colour), self._held)

    def mouseReleaseEvent(self, _event: QMouseEvent) -> None:
        self._held = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self._key_near(event.position().x()) is not None:
            self.picked.emit()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and QKeySequence(event.key()).toString() in local_keys("Del"):
            event.accept()  # or the window's shortcut would delete the selected things
            if event.type() == QEvent.Type.KeyPress:
                self.delete_key()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key())):
            self._index = (self.index + step) % len(self.keys)
            self.chosen.emit()
        else:
            super().keyPressEvent(event)


class DayStrips(QWidget):
    """The strips under one ruler, and the controls of the key that was chosen last."""

    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio, self._drawn = studio, studio.project.light
        self.ruler = HourRuler(studio)
        self.strips = {name: DayStrip(studio, name) for name in DayColours.model_fields}
        self.current = self.strips["sun"]
        self.colour = ColourButton(studio, "Key", lambda *change: self.current.recolour_key(*change), is_tint=True)
        self.colour.setToolTip("The chosen key's colour. White changes nothing.")
        self.hour = NumberBar("At", 0, 24, "h")
        self.hour.setToolTip("The chosen key's hour.")
        self.hour.asked.connect(lambda *change: self.current.move_key(*change))
        self.delete_button = tool_button("delete-outline", "Delete the chosen key", lambda: self.current.delete_key())
        self.reset_button = tool_button(
            "restore", "Return the chosen strip to the built-in day", lambda: self.current.binding.reset()
        )
        key = row(row(self.colour, self.hour, stretch=None), self.delete_button, self.reset_button)
        column(self, self.ruler, *self.strips.values(), key).setSpacing(1)
        for strip in self.strips.values():
            strip.chosen.connect(lambda strip=strip: self._choose(strip))
            strip.picked.connect(self.colour.click)
        studio.document.changed.connect(self._follow)
        self._choose(self.current)

    def _follow(self) -> None:
        if self._studio.project.light is not self._drawn:
            self._drawn = self._studio.project.light
            self._choose(self.current)

    def _choose(self, current: DayStrip) -> None:
        self.current = current
        for strip in self.strips.values():
            strip.is_current = strip is current
            strip.update()
        hour, colour = current.keys[current.index]
        self.colour.label = current.name.capitalize()
        self.colour.show_colour(QColor(colour))
        self.hour.show_value(hour)
        self.delete_button.setEnabled(len(current.keys) > 1)
        self.reset_button.setEnabled(bool(current.binding.value))
