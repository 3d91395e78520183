"""Amounts of weather as bars that fill with a sketch of it."""

import math
from collections.abc import Callable

import numpy as np
from qtpy.QtCore import QRectF, Qt
from qtpy.QtGui import QColor, QPainter

from tonewright.editor.studio import Studio
from tonewright.editor.widgets.forms.fields import Binding, NumberField

_TEXEL, _ROWS, _WORDS = 2, 10, 18  # pixels; texels of the sketch; pixels above it for the label
_FEWEST = 8  # so that a bar at 0 still shows, faintly, what it is for
_SPOTS = (
    (0.3 + np.arange(90)[:, None] * (0.618, 0.755) + np.random.default_rng(4).random((90, 2)) * (0.04, 0.4)) % 1
).tolist()
Dab = Callable[[float, float, int, int, str], None]  # left, top, width and height in texels, and a colour


def _spots(share: float, width: int) -> list[tuple[float, float]]:
    return [(x * width, y * _ROWS) for x, y in _SPOTS[: _FEWEST + round(share * (len(_SPOTS) - _FEWEST))]]


def _rain(dab: Dab, amount: float, width: int) -> None:
    for x, y in _spots(amount, width):
        dab(x, y - 2, 1, 2, "#6f8fb4")
        dab(x - 1, y, 1, 2, "#a9c4e0")


def _snowfall(dab: Dab, amount: float, width: int) -> None:
    for index, (x, y) in enumerate(_spots(amount, width)):
        side = 1 + (index % 4 == 0)
        dab(x, y, side, side, "#e8eef6")


def _leaves(dab: Dab, amount: float, width: int) -> None:
    for index, (x, y) in enumerate(_spots(amount / 2, width)):
        for step in (0, 1):
            dab(x + step * (-1) ** index, y + step, 2, 1, ("#d08a3c", "#8fae4c", "#b85c38")[index % 3])


def _fireflies(dab: Dab, amount: float, width: int) -> None:
    for x, y in _spots(amount / 3, width):
        dab(x - 1, y, 3, 1, "#66722e")
        dab(x, y - 1, 1, 3, "#66722e")
        dab(x, y, 1, 1, "#f2ff9c")


def _mist(dab: Dab, amount: float, width: int) -> None:
    for x, y in _spots(amount, width):
        dab(x - 10, 3 + 0.7 * y, 20, 2, "#38c8d0dc")


def _puddles(dab: Dab, amount: float, width: int) -> None:
    for x, y in _spots(amount / 4, width):
        dab(x - 4, y, 9, 3, "#4f6f92")
        dab(x - 6, y + 1, 13, 1, "#4f6f92")
        dab(x - 2, y, 3, 1, "#a9c4e0")


def _firs(dab: Dab, width: int, rows: range, lean: Callable[[int, int], float], colour: str) -> None:
    """`rows` run from their tips to their feet."""
    for x in range(8, width, 15):
        for step, y in enumerate(rows):
            half = (step + 1) // 2 - step // 5 if step < len(rows) - 1 else 0
            dab(x - half + round(lean(x, step)), y, 2 * half + 1, 1, colour)


def _trees(dab: Dab, amount: float, width: int) -> None:
    _firs(dab, width, range(1, _ROWS), lambda x, step: amount * (8 - step) ** 2 / 20 * (1 + math.sin(x) / 2), "#6f9e5c")


def _reflection(dab: Dab, amount: float, width: int) -> None:
    dab(0, 5, width, 5, "#35506e")
    _firs(dab, width, range(5), lambda *_: 0, "#6f9e5c")
    _firs(dab, width, range(9, 4, -1), lambda *_: 0, f"#{round(255 * amount):02x}6f9e7c")


def _ripples(dab: Dab, amount: float, width: int) -> None:
    dab(0, 0, width, _ROWS, "#35506e")
    _firs(dab, width, range(8, -1, -1), lambda x, step: 3 * amount * math.sin(2 * step + x), "#5f8e7c")


_SKETCHES = {
    "weather.rain": _rain,
    "weather.snowfall": _snowfall,
    "weather.leaves": _leaves,
    "weather.fireflies": _fireflies,
    "weather.mist": _mist,
    "weather.puddles": _puddles,
    "wind.trees": _trees,
    "water.reflection": _reflection,
    "water.ripples": _ripples,
}


class PicturedField(NumberField):
    def __init__(self, studio: Studio, path: str) -> None:
        super().__init__(Binding(studio, tuple(path.split("."))))
        self._sketch = _SKETCHES[path]
        self.setFixedHeight(_WORDS + _ROWS * _TEXEL + 3)

    def words_box(self) -> QRectF:
        return QRectF(0, 1, self.width(), _WORDS)

    def paint_picture(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setClipRect(3, _WORDS, self.width() - 6, _ROWS * _TEXEL)
        painter.fillRect(self.rect(), QColor(16, 18, 24, 170))
        painter.translate(3, _WORDS)
        painter.scale(_TEXEL, _TEXEL)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setOpacity(1 if self.value else 0.45)

        def dab(x: float, y: float, width: int, height: int, colour: str) -> None:
            painter.fillRect(math.floor(x), math.floor(y), width, height, QColor(colour))

        self._sketch(dab, self.value, self.width() // _TEXEL)
