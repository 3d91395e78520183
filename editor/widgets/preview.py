"""A dialog's picture of a project that is not the document's yet."""

from qtpy.QtCore import QSize, Qt
from qtpy.QtWidgets import QLabel

from tonewright.editor.studio import Studio
from tonewright.editor.style import WELL
from tonewright.editor.thumbnails import Thumbnails
from tonewright.projects.settings.project import Project

PREVIEW = QSize(480, 300)


class Preview(QLabel):
    def __init__(self, studio: Studio) -> None:
        super().__init__(alignment=Qt.AlignmentFlag.AlignCenter, textFormat=Qt.TextFormat.PlainText)
        self.setFixedSize(PREVIEW)
        self.setWordWrap(True)
        self.setStyleSheet(f"background: {WELL}")
        self.thumbnails = Thumbnails(studio, PREVIEW, PREVIEW.width())

    def show_project(self, project: Project) -> None:
        self.thumbnails.want(None, project, self.setPixmap)

    def show_text(self, text: str) -> None:
        self.thumbnails.cancel()
        self.setText(text)
