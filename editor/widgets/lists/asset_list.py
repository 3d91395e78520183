"""The files that the project links to."""

from qtpy.QtCore import Qt
from qtpy.QtGui import QColor
from qtpy.QtWidgets import QListWidget, QListWidgetItem, QWidget

from tonewright.editor.dialogs import tooltip
from tonewright.editor.storage.choosing import ask_for_file
from tonewright.editor.studio import Studio
from tonewright.editor.style import WARNING, icon
from tonewright.editor.transfer.importing import Importing, adjustable_kind
from tonewright.editor.widgets.layout import column, fit_rows, name_controls, row, tool_button
from tonewright.exchange.linking import Need, needs
from tonewright.projects.asset_edits import without_asset

_USES = {"sprites": "sprite", "models": "model", "ground": "texture", "overlays": "plate", "source": "source"}


class AssetList(QWidget):
    def __init__(self, studio: Studio, importing: Importing) -> None:
        super().__init__()
        self._studio = studio
        self._needs: list[Need] = []
        self._problems: list[str] = []
        self.rows = QListWidget()
        self.rows.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.rows.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.adjust_button = tool_button(
            "tune-variant", "Change how it is read", lambda: importing.adjust(self._chosen.keys), "Adjust…"
        )
        self.replace_button = tool_button("file-find-outline", "Link to another file in its place", self._replace)
        self.remove_button = tool_button("delete-outline", "Remove it, and whatever was placed with it", self._remove)
        add = tool_button("import", "Or drop a file on the window", importing.choose, "Import…")
        column(self, self.rows, row(add, self.adjust_button, self.replace_button, self.remove_button, stretch=None))
        name_controls({"adjust file": self.adjust_button, "import file": add})
        self.rows.currentRowChanged.connect(self._enable)
        studio.document.changed.connect(self._refresh)

    @property
    def _chosen(self) -> Need:
        return self._needs[self.rows.currentRow()]

    def _replace(self) -> None:
        need = self._chosen
        if path := ask_for_file(self, f"In place of {need.link.path.name}", need.link.path.parent, "All files (*)"):
            self._studio.document.edit({need.keys: path}, "Replace file")

    def _remove(self) -> None:
        need = self._chosen
        self._studio.document.apply(without_asset(self._studio.project, need.keys), f"Remove {need.link.path.name}")

    def _enable(self) -> None:
        is_chosen = 0 <= self.rows.currentRow() < len(self._needs)
        self.adjust_button.setEnabled(is_chosen and adjustable_kind(self._chosen.keys) is not None)
        self.replace_button.setEnabled(is_chosen)
        self.remove_button.setEnabled(is_chosen)

    def _problem(self, need: Need) -> str:
        if self._studio.document.linker.is_broken(need):
            return "cannot be read" if need.link.path.exists() else "missing"
        is_hidden = need.keys[0] == "sprites" and self._studio.project.sprites[need.keys[1]].drawing
        return "hidden by your drawing" if is_hidden else ""

    def _refresh(self) -> None:
        wanted = list(needs(self._studio.project))
        problems = [*map(self._problem, wanted)]
        if (self._needs, self._problems) != (wanted, problems):
            self._needs = wanted
            self._problems = problems
            index = self.rows.currentRow()
            self.rows.clear()
            for need, problem in zip(wanted, problems, strict=True):
                path = need.link.path
                use = _USES.get(need.keys[0], need.keys[1])
                item = QListWidgetItem(f"{path.name}  ({problem or use})", self.rows)
                item.setToolTip(tooltip(str(path)))
                if problem:
                    item.setIcon(icon("alert", WARNING))
                    item.setForeground(QColor(WARNING))
            self.rows.setCurrentRow(min(max(index, 0), len(wanted) - 1))
        fit_rows(self.rows, 6)
        self._enable()
