"""Dialogs that ask for a file or a folder."""

import re
from pathlib import Path

from qtpy.QtCore import QEvent, QObject
from qtpy.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QLineEdit, QToolButton, QWidget

from tonewright.editor.dialogs import confirm
from tonewright.editor.style import icon

_ARROWS = {"backButton": "arrow-left", "forwardButton": "arrow-right", "toParentButton": "arrow-up"}


def _answer(dialog: QFileDialog) -> Path | None:
    for button in dialog.findChildren(QToolButton):
        if name := _ARROWS.get(button.objectName()):
            button.setIcon(icon(name))  # Qt's own are black on this dark window
    chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return chosen


def ask_for_file(parent: QWidget, title: str, start: Path, kinds: str, suffix: str | None = None) -> Path | None:
    """Asks for a file to write if given the suffix that it should have, and otherwise for one to read."""
    dialog = QFileDialog(parent, title, str(start), kinds)
    if suffix:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(suffix)
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    chosen = _answer(dialog)
    if chosen and suffix and not chosen.name.lower().endswith(tuple(re.findall(r"\*(\.[\w.]+)", kinds))):
        chosen = chosen.with_name(chosen.name + suffix)  # Qt takes the ".2" of "v1.2" for a suffix
        if chosen.exists() and not confirm(parent, title, f"Replace {chosen.name}?"):
            return None
    return chosen


class _FolderDialog(QFileDialog):
    """The systems' own dialogs either choose a folder that exists or name a new one. This does both."""

    def __init__(self, parent: QWidget, title: str, start: Path) -> None:
        super().__init__(parent, title, str(start.parent))
        self.setOptions(QFileDialog.Option.DontUseNativeDialog | QFileDialog.Option.ShowDirsOnly)
        self.setFileMode(QFileDialog.FileMode.Directory)
        self.setLabelText(QFileDialog.DialogLabel.FileName, "Folder:")
        name, buttons = self.findChild(QLineEdit, "fileNameEdit"), self.findChild(QDialogButtonBox)
        assert name and buttons
        self._choose = buttons.button(QDialogButtonBox.StandardButton.Open)
        self._choose.installEventFilter(self)
        name.setText(start.name)
        name.selectAll()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self._choose and event.type() == QEvent.Type.EnabledChange:
            self._choose.setEnabled(True)  # Qt turns it off for a name that is new
        return super().eventFilter(watched, event)

    def accept(self) -> None:
        QDialog.accept(self)


def ask_for_folder(parent: QWidget, title: str, start: Path) -> Path | None:
    """Asks for a folder, which may be new or may exist already."""
    return _answer(_FolderDialog(parent, title, start))
