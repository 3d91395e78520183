"""A picture's size: one of the usual ones, or any."""

from qtpy.QtCore import Signal
from qtpy.QtWidgets import QWidget

from tonewright.editor.widgets.forms.entry import SpinBox
from tonewright.editor.widgets.layout import ComboBox, column, labelled, plain_label, row
from tonewright.projects.limits import MAX_IMAGE_SIDE
from tonewright.render.camera import Pair

_USUAL = ((480, 270), (640, 360), (1280, 720), (1920, 1080), (2560, 1440), (3840, 2160), (1080, 1080), (1080, 1920))


class SizeBox(QWidget):
    edited = Signal(int, int)

    def __init__(self, size: Pair, on_screen: Pair) -> None:
        super().__init__()
        self._sizes = [on_screen, *_USUAL]
        self.choices = ComboBox()
        self.choices.setPlaceholderText("Custom")
        self.choices.addItems(["As on screen", *(f"{width} × {height}" for width, height in _USUAL)])
        self.sides = [SpinBox(name, 1, MAX_IMAGE_SIDE, suffix=" px") for name in ("Width", "Height")]
        exact = row(self.sides[0], plain_label("×"), self.sides[1], stretch=2)
        column(self, labelled("Size", self.choices), labelled("", exact))
        self.choices.activated.connect(lambda index: self.set_size(self._sizes[index]))
        for box in self.sides:
            box.valueChanged.connect(self._report)
        self.set_size(size)

    def set_size(self, size: Pair) -> None:
        for box, side in zip(self.sides, size, strict=True):
            box.setValue(side)

    def _report(self) -> None:
        size = (round(self.sides[0].value()), round(self.sides[1].value()))
        self.choices.setCurrentIndex(self._sizes.index(size) if size in self._sizes else -1)
        self.edited.emit(*size)
