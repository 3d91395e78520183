"""Asks for a new variant's name, and which of the latest changes it should take."""

from qtpy.QtCore import Qt
from qtpy.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QListWidget, QListWidgetItem, QWidget

from tonewright.editor.variants.wording import change_text
from tonewright.editor.widgets.layout import dialog_column, hint, labelled
from tonewright.projects.differences import as_stored
from tonewright.projects.edits import value_at
from tonewright.projects.schema import Keys
from tonewright.projects.settings.project import Project


class NewVariantDialog(QDialog):
    def __init__(self, parent: QWidget, edited: Project, changes: list[Keys], suggested: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("New variant")
        self.setMinimumWidth(380)
        self._changes, self.name, self.list = changes, QLineEdit(suggested), QListWidget()
        self.name.selectAll()
        for path, value in as_stored(edited, {keys: value_at(edited, keys) for keys in changes}).items():
            QListWidgetItem(change_text(edited, path, value), self.list).setCheckState(Qt.CheckState.Checked)
        self.list.setVisible(bool(changes))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        about = "The ticked changes move into it." if changes else "It starts the same as what you see."
        dialog_column(
            self,
            labelled("Name", self.name),
            hint(f"{about} What you change next goes into it too."),
            self.list,
            buttons,
        )

    @property
    def chosen(self) -> list[Keys]:
        return [keys for n, keys in enumerate(self._changes) if self.list.item(n).checkState() == Qt.CheckState.Checked]
