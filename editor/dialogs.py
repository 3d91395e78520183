"""Small dialogs. Whatever text they are given stays text, and is never read as markup."""

import html
from collections.abc import Iterator
from contextlib import contextmanager

from qtpy.QtCore import Qt
from qtpy.QtWidgets import QInputDialog, QMessageBox, QWidget

from tonewright.projects.errors import TonewrightError, explaining_system_errors


def tooltip(text: str) -> str:
    return "<qt>" + html.escape(text).replace("\n", "<br>") + "</qt>"


def menu_text(text: str) -> str:
    return text.replace("&", "&&")


def warning(parent: QWidget | None, title: str, text: str) -> QMessageBox:
    box = QMessageBox(QMessageBox.Icon.Warning, title, text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def confirm(parent: QWidget, title: str, question: str) -> bool:
    box = warning(parent, title, question)
    box.setStandardButtons(QMessageBox.StandardButton.Yes | QMessageBox.StandardButton.Cancel)
    return box.exec() == QMessageBox.StandardButton.Yes


def choose(parent: QWidget, title: str, question: str, *answers: str, safe: str = "") -> str:
    """The first answer is the default unless a `safe` one is named, and the last is what Escape gives."""
    box = warning(parent, title, question)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.ActionRole) for answer in answers]
    box.setDefaultButton(buttons[answers.index(safe) if safe else 0])
    box.setEscapeButton(buttons[-1])
    box.exec()
    box.deleteLater()
    return next(
        (text for text, button in zip(answers, buttons, strict=True) if button is box.clickedButton()), answers[-1]
    )


@contextmanager
def reporting(parent: QWidget, title: str) -> Iterator[None]:
    """Shows a `TonewrightError` or `OSError` from the block in a message box, and suppresses it."""
    try:
        with explaining_system_errors():
            yield
    except TonewrightError as error:
        warning(parent.window(), title, str(error)).open()


def ask_name(parent: QWidget, title: str, suggested: str) -> str | None:
    name, accepted = QInputDialog.getText(parent, title, "Name".ljust(70), text=suggested)  # room for the title
    return name.strip() if accepted and name.strip() else None
