"""A model's parts, each with a tick that shows or hides it in every copy."""

from qtpy.QtCore import Qt
from qtpy.QtWidgets import QListWidget, QListWidgetItem, QWidget

from tonewright.editor.studio import Studio
from tonewright.editor.widgets.forms.search_choice import has_words
from tonewright.editor.widgets.layout import column, fit_rows, row, search_box, tool_button
from tonewright.projects.settings.models import ModelSettings

_MOST_ROWS = 8
_TICKED, _CLEAR = Qt.CheckState.Checked, Qt.CheckState.Unchecked


def has_parts(model: ModelSettings) -> bool:
    return bool(model.file.content and (model.hidden or len(model.file.content.asset.parts) > 1))


class PartList(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self._name = ""
        self._model: ModelSettings | None = None
        self._listed: list[str] = []
        self.rows = QListWidget()
        self.rows.setUniformItemSizes(True)
        self.rows.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.rows.setAccessibleName("Parts")
        self.rows.setToolTip("A part without a tick is left out of every copy of this model.")
        self.rows.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.rows.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.rows.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.search = search_box("Find a part", "Lists the parts whose names hold these words.")
        self.show_button = tool_button("eye-outline", "Show the listed parts", lambda: self._set(self._listed, True))
        self.hide_button = tool_button("eye-off", "Hide the listed parts", lambda: self._set(self._listed, False))
        self._bar = row(self.search, self.show_button, self.hide_button)
        column(self, self._bar, self.rows)
        self.rows.itemChanged.connect(self._tick)
        self.search.textChanged.connect(self._list)

    def _tick(self, item: QListWidgetItem) -> None:
        self._set([item.text()], item.checkState() == _TICKED)

    def _set(self, parts: list[str], is_shown: bool) -> None:
        before = dict.fromkeys(self._studio.project.models[self._name].hidden)
        hidden = sorted(before.keys() - parts if is_shown else before.keys() | parts)
        label = f"{'Show' if is_shown else 'Hide'} {'part' if len(parts) == 1 else 'parts'}"
        self._studio.document.edit({("models", self._name, "hidden"): hidden}, label)

    def show_model(self, name: str) -> None:
        model, is_another = self._studio.project.models[name], name != self._name
        if is_another or model is not self._model:
            self._name, self._model = name, model
            if is_another:
                self.search.clear()
            self._list()

    def _list(self) -> None:
        assert self._model
        names = [part.name for part in self._model.file.content.asset.parts]
        hidden = set(self._model.hidden)
        listed = [name for name in names if has_words(name, self.search.text())]
        self.rows.blockSignals(True)
        if listed != self._listed:
            self._listed = listed
            self.rows.clear()
            self.rows.addItems(listed)
        for index, name in enumerate(listed):
            self.rows.item(index).setCheckState(_CLEAR if name in hidden else _TICKED)
        self.rows.blockSignals(False)
        self._bar.setVisible(len(names) > _MOST_ROWS or bool(self.search.text().strip()))
        fit_rows(self.rows, _MOST_ROWS)
