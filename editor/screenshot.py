"""Exports the view as a picture of any size, to a file or the clipboard."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image
from qtpy.QtCore import Qt
from qtpy.QtGui import QGuiApplication
from qtpy.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QFormLayout, QSpinBox, QWidget

from tonewright.editor.dialogs import reporting
from tonewright.editor.files import ask_for_file
from tonewright.editor.studio import Studio
from tonewright.editor.widgets.images import to_image
from tonewright.editor.widgets.layout import hint
from tonewright.exchange.picture import PICTURE_FORMATS, picture_format, save_picture
from tonewright.projects.limits import MAX_IMAGE_SIDE, MAX_SCALE
from tonewright.projects.settings.view import Output
from tonewright.render.camera import Framing, Shot

PICTURE_KINDS = f"Pictures ({' '.join(f'*{suffix}' for suffix in PICTURE_FORMATS)})"
_SIZES = ((640, 360), (1280, 720), (1920, 1080), (2560, 1440), (3840, 2160), (1080, 1080), (1080, 1920))


def take_picture(studio: Studio, shot: Shot) -> Image.Image:
    QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        with studio.viewport.renderer() as renderer:
            picture = renderer.image(studio.project, shot, studio.worlds.exact(studio.project))
            renderer.forget()
            return picture
    finally:
        QGuiApplication.restoreOverrideCursor()


def copy_picture(studio: Studio, shot: Shot) -> None:
    QGuiApplication.clipboard().setImage(to_image(np.asarray(take_picture(studio, shot))))
    studio.announced.emit(f"Copied a {shot.size[0]} × {shot.size[1]} picture")


def _spin_box(low: int, high: int) -> QSpinBox:
    box = QSpinBox(suffix=" px")
    box.setRange(low, high)
    return box


class ScreenshotDialog(QDialog):
    def __init__(self, parent: QWidget, studio: Studio) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export picture")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._studio, self._on_screen = studio, studio.viewport.shot()
        self._sizes = [(studio.project.output.width, studio.project.output.height), self._on_screen.size, *_SIZES]
        self.choices = QComboBox(placeholderText="Custom")
        for index, (width, height) in enumerate(self._sizes):
            self.choices.addItem(f"{width} × {height}" + {0: "  (the project's)", 1: "  (as on screen)"}.get(index, ""))
        self.width_box, self.height_box = _spin_box(1, MAX_IMAGE_SIDE), _spin_box(1, MAX_IMAGE_SIDE)
        self.scale_box = _spin_box(0, MAX_SCALE)
        self.scale_box.setSpecialValueText("Automatic")
        self.scale_box.setToolTip("Pixels to a texel. Smaller texels show more of the world.")
        self._coverage = hint("")

        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.save_button = buttons.addButton("&Save…", QDialogButtonBox.ButtonRole.ActionRole)
        self.copy_button = buttons.addButton("&Copy", QDialogButtonBox.ButtonRole.ActionRole)
        self.save_button.setDefault(True)
        form = QFormLayout(self)
        form.addRow("Size", self.choices)
        form.addRow("Width", self.width_box)
        form.addRow("Height", self.height_box)
        form.addRow("Texel size", self.scale_box)
        form.addRow(self._coverage)
        form.addRow(buttons)

        buttons.rejected.connect(self.reject)
        self.save_button.clicked.connect(self._choose_file)
        self.copy_button.clicked.connect(self._copy)
        self.choices.activated.connect(self._use_size)
        for box in (self.width_box, self.height_box, self.scale_box):
            box.valueChanged.connect(self._describe)
        self._use_size(int(studio.project.output == Output()))

    def shot(self) -> Shot:
        size = (self.width_box.value(), self.height_box.value())
        return replace(self._on_screen, size=size, scale=self.scale_box.value() or None)

    def _use_size(self, index: int) -> None:
        width, height = self._sizes[index]
        self.width_box.setValue(width)
        self.height_box.setValue(height)
        self.choices.setCurrentIndex(index)

    def _describe(self) -> None:
        shot = self.shot()
        framing = Framing(self._studio.project, shot)
        self.choices.setCurrentIndex(self._sizes.index(shot.size) if shot.size in self._sizes else -1)
        metres = shot.size[0] / framing.pixels_per_metre
        self._coverage.setText(f"{framing.scale} px to a texel, {metres:.0f} m across, at {shot.time:.2f} s")

    def _copy(self) -> None:
        copy_picture(self._studio, self.shot())
        self.accept()

    def _choose_file(self) -> None:
        start = self._studio.preferences.folder / f"{self._studio.document.name}.png"
        if path := ask_for_file(self, "Export picture", start, PICTURE_KINDS, ".png"):
            self.save_to(path)

    def save_to(self, path: Path) -> None:
        with reporting(self, "Cannot export"):
            picture_format(path)
            save_picture(take_picture(self._studio, self.shot()), path, self._studio.project, self._on_screen.time)
            self._studio.preferences.folder = path.parent
            self._studio.announced.emit(f"Exported {path}")
            self.accept()
