"""Names with a tick each, and a box that narrows them down."""

from collections.abc import Collection, Iterable

from qtpy.QtCore import Qt, Signal
from qtpy.QtGui import QColor
from qtpy.QtWidgets import QListWidget, QListWidgetItem, QWidget

from tonewright.editor.dialogs import tooltip
from tonewright.editor.style import FAINT, TEXT, WARNING
from tonewright.editor.widgets.forms.search_choice import has_words
from tonewright.editor.widgets.layout import column, fit_rows, row, search_box, tool_button

_TICKED, _CLEAR = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class TickList(QWidget):
    """With `most_rows` it is only as tall as its names, and none of them can be picked."""

    ticked = Signal(object, bool)  # some names, and whether they now have ticks
    picked = Signal(str)

    def __init__(self, noun: str, help: str, most_rows: int = 0) -> None:
        super().__init__()
        self._most_rows = most_rows
        self._shown: tuple[list[str], set[str], set[str], str] = ([], set(), set(), "")
        self.listed: list[str] = []
        self.rows = QListWidget()
        self.rows.setAccessibleName(f"{noun.capitalize()}s")
        self.rows.setToolTip(tooltip(help))
        self.rows.setUniformItemSizes(True)
        self.rows.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.rows.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.rows.setMinimumHeight(20)
        self.rows.setStyleSheet(f"QListWidget::indicator:unchecked {{ border: 1px solid {FAINT}; margin: 1px }}")
        if most_rows:
            self.rows.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self.rows.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.search = search_box(f"Find a {noun}", f"Lists the {noun}s whose names hold these words.")
        self.all_button, self.none_button = (
            tool_button("checkbox-multiple-marked-outline", f"Tick the listed {noun}s", lambda: self._tick_all(True)),
            tool_button("checkbox-multiple-blank-outline", f"Untick the listed {noun}s", lambda: self._tick_all(False)),
        )
        self._bar = row(self.search, self.all_button, self.none_button)
        column(self, self._bar, self.rows)
        self.search.textChanged.connect(self._list)
        self.rows.itemChanged.connect(self._tick)
        self.rows.currentTextChanged.connect(self._pick)

    def _tick_all(self, is_ticked: bool) -> None:
        self.ticked.emit(self.listed, is_ticked)

    def _tick(self, item: QListWidgetItem) -> None:
        self.ticked.emit([item.text()], item.checkState() == _TICKED)

    def _pick(self, name: str) -> None:
        if name:
            self.picked.emit(name)

    def show_names(
        self, names: Iterable[str], ticked: Iterable[str], lost: Collection[str] = (), picked: str = ""
    ) -> None:
        """Those that are `lost` are named by the project and no longer by the model. They come first, as a warning."""
        self._shown = list(dict.fromkeys([*lost, *names])), set(ticked), set(lost), picked
        self._list()

    def _list(self) -> None:
        names, ticked, lost, picked = self._shown
        listed = [name for name in names if has_words(name, self.search.text())]
        self.rows.blockSignals(True)
        if listed != self.listed:
            self.listed = listed
            self.rows.clear()
            self.rows.addItems(listed)
        for index, name in enumerate(listed):
            self.rows.item(index).setCheckState(_TICKED if name in ticked else _CLEAR)
            self.rows.item(index).setForeground(QColor(WARNING if name in lost else TEXT))
        if not self._most_rows:
            self.rows.setCurrentRow(listed.index(picked) if picked in listed else -1)
        self.rows.blockSignals(False)
        self._bar.setVisible(len(names) > self._most_rows or bool(self.search.text()))
        if self._most_rows:
            fit_rows(self.rows, self._most_rows)


def with_ticks(before: Iterable[str], names: Iterable[str], is_ticked: bool) -> list[str]:
    changed = dict.fromkeys(names)
    return list(dict.fromkeys([*before, *changed])) if is_ticked else [name for name in before if name not in changed]
