"""Hue, saturation and lightness as bars that show where they lead."""

from functools import partial

from qtpy.QtCore import Signal
from qtpy.QtGui import QColor
from qtpy.QtWidgets import QWidget

from tonewright.editor.widgets.forms.number import NumberBar
from tonewright.editor.widgets.layout import column, row


def colour_tracks(hue: float, saturation: float) -> tuple[list[QColor], list[QColor], list[QColor]]:
    """For a bar of hue, one of saturation and one of lightness."""
    return (
        [QColor.fromHslF(turn / 6, 0.5, 0.5) for turn in range(7)],
        [QColor.fromHslF(hue / 360, level, 0.5) for level in (0, 1)],
        [QColor.fromHslF(hue / 360, saturation, level) for level in (0, 0.5, 1)],
    )


def _code(hue: float, saturation: float, lightness: float) -> str:
    return QColor.fromHslF(hue / 360, saturation, lightness).name()


class ColourBars(QWidget):
    asked = Signal(str, object)  # a hex code, and the gesture that it belongs to

    def __init__(self, beside: QWidget) -> None:
        super().__init__()
        self.bars = (NumberBar("Hue", 0, 360, "°"), NumberBar("Saturation", 0, 1), NumberBar("Lightness", 0, 1))
        self._parts = [0.0, 0.0, 0.0]
        for index, bar in enumerate(self.bars):
            bar.asked.connect(partial(self._ask, index))
        column(self, row(beside, self.bars[0], stretch=None), row(*self.bars[1:], stretch=None))

    def _ask(self, index: int, value: float, gesture: object) -> None:
        self._parts[index] = value
        self._show_parts()
        self.asked.emit(_code(*self._parts), gesture)

    def show_colour(self, colour: QColor) -> None:
        if _code(*self._parts) != colour.name():  # or a drag through grey would lose the hue
            self._parts = [max(colour.hslHueF(), 0) * 360, colour.hslSaturationF(), colour.lightnessF()]
        self._show_parts()

    def _show_parts(self) -> None:
        for bar, value, track in zip(self.bars, self._parts, colour_tracks(*self._parts[:2]), strict=True):
            bar.track = track
            bar.show_value(round(value, bar.decimals))
