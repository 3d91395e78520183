"""Small dialogs. Whatever text they are given stays text, and is never read as markup."""

import html
from collections.abc import Iterator
from contextlib import contextmanager

from qtpy.QtCore import Qt
from qtpy.QtWidgets import QInputDialog, QMessageBox, QWidget

from tonewright.projects.errors import TonewrightError


def tooltip(text: str) -> str:
    return "<qt>" + html.escape(text).replace("\n", "<br>") + "</qt>"


def menu_text(text: str) -> str:
    return text.replace("&", "&&")


def warning(parent: QWidget | None, title: str, text: str) -> QMessageBox:
    box = QMessageBox(QMessageBox.Icon.Warning, title, text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


@contextmanager
def reporting(parent: QWidget, title: str) -> Iterator[None]:
    """Shows a refusal, and carries on."""
    try:
        yield
    except TonewrightError as error:
        warning(parent.window(), title, str(error)).open()


def ask_name(parent: QWidget, title: str, suggested: str) -> str | None:
    name, accepted = QInputDialog.getText(parent, title, "Name", text=suggested)
    return name.strip() if accepted and name.strip() else None
