"""A dialog's picture of a project that is not the document's yet."""

from qtpy.QtCore import QPoint, QRect, QSize, Qt
from qtpy.QtGui import QBrush, QColor, QPainter, QPixmap
from qtpy.QtWidgets import QLabel

from tonewright.editor.studio import Studio
from tonewright.editor.style import WELL
from tonewright.editor.viewport.thumbnails import Thumbnails
from tonewright.editor.widgets.images import to_image
from tonewright.projects.settings.project import Project
from tonewright.world.arrays import Bytes

PREVIEW = QSize(480, 300)
_CHECK = 8


def chequers() -> QBrush:
    tile = QPixmap(2 * _CHECK, 2 * _CHECK)
    tile.fill(QColor("#3a3c40"))
    with QPainter(tile) as painter:
        for corner in (0, _CHECK):
            painter.fillRect(corner, corner, _CHECK, _CHECK, QColor("#47494e"))
    return QBrush(tile)


class Preview(QLabel):
    def __init__(self, studio: Studio, size: QSize = PREVIEW) -> None:
        super().__init__(alignment=Qt.AlignmentFlag.AlignCenter, textFormat=Qt.TextFormat.PlainText)
        self.setFixedSize(size)
        self.setWordWrap(True)
        self.setStyleSheet(f"background: {WELL}")
        self.thumbnails = Thumbnails(studio, size, size.width(), share=1)

    def show_project(self, project: Project) -> None:
        self.thumbnails.want(None, project, self.setPixmap)

    def show_pixels(self, pixels: Bytes) -> None:
        """Enlarged by a whole number, or else reduced to fit."""
        image = to_image(pixels)
        ratio = self.devicePixelRatioF()
        room = self.size() * ratio
        if zoom := min(room.width() // image.width(), room.height() // image.height()):
            image = image.scaled(image.size() * zoom)
        else:
            image = image.scaled(room, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation)
        picture = QPixmap(image.size().expandedTo(QSize(1, 1)))
        with QPainter(picture) as painter:
            painter.fillRect(QRect(QPoint(), image.size()), chequers())
            painter.drawImage(0, 0, image)
        picture.setDevicePixelRatio(ratio)
        self.setPixmap(picture)

    def show_text(self, text: str) -> None:
        self.thumbnails.cancel()
        self.setText(text)
