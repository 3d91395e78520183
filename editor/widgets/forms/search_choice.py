"""A box for choosing from a list too long to scroll through."""

from collections.abc import Callable, Mapping

from qtpy.QtCore import QEvent, QObject, Qt, Signal
from qtpy.QtGui import QKeyEvent
from qtpy.QtWidgets import QApplication, QFrame, QLineEdit, QListWidget, QListWidgetItem

from tonewright.editor.widgets.layout import ComboBox, column

_WIDTH, _HEIGHT = 220, 300
_MOVES = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
_ENTERS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def has_words(name: str, search: str) -> bool:
    return all(word in name.lower() for word in search.lower().split())


class _Popup(QFrame):
    def __init__(self, box: "SearchChoice", options: Mapping[str, str]) -> None:
        super().__init__(box, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self._box, self._options = box, options
        self.search, self.rows = QLineEdit(placeholderText="Type to find"), QListWidget()
        self.rows.setUniformItemSizes(True)
        self.rows.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.rows.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.rows.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        column(self, self.search, self.rows).setContentsMargins(3, 3, 3, 3)
        self.search.textChanged.connect(self._list)
        self.rows.itemClicked.connect(self._choose)
        for widget in (self.search, self.rows):
            widget.installEventFilter(self)
        self._list("")

    def _list(self, search: str) -> None:
        """Enter takes the shortest match, which is `Idle` rather than `2H_Melee_Idle`."""
        self._listed = [value for value, label in self._options.items() if has_words(label, search)]
        self.rows.clear()
        self.rows.addItems([self._options[value] for value in self._listed])
        best = min(self._listed, key=lambda value: len(self._options[value]), default=None)
        if (current := best if search else self._box.value) in self._listed:
            self.rows.setCurrentRow(self._listed.index(current))

    def _choose(self, item: QListWidgetItem | None) -> None:
        if item:
            value = self._listed[self.rows.row(item)]
            self.close()
            self._box.chosen.emit(value)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        if event.key() in _ENTERS:
            self._choose(self.rows.currentItem())
        elif event.key() in _MOVES and watched is self.search:
            QApplication.sendEvent(self.rows, event)
        else:
            return False
        return True


class SearchChoice(ComboBox):
    """`options` gives a label for each value, and is asked only when the list opens."""

    chosen = Signal(str)

    def __init__(self, name: str, options: Callable[[], Mapping[str, str]]) -> None:
        super().__init__(6)
        self.setAccessibleName(name)
        self._options = options
        self.value: str | None = None
        self.addItem("")

    def show_choice(self, value: str | None, label: str) -> None:
        self.value = value
        self.setItemText(0, label)

    def showPopup(self) -> None:
        popup, room = _Popup(self, self._options()), self.screen().availableGeometry()
        height = min(_HEIGHT, popup.search.sizeHint().height() + 16 + popup.rows.sizeHintForRow(0) * popup.rows.count())
        width, corner = max(self.width(), _WIDTH), self.mapToGlobal(self.rect().bottomLeft())
        top = corner.y() if corner.y() + height <= room.bottom() else corner.y() - self.height() - height
        popup.setFixedSize(width, height)
        popup.move(min(corner.x(), room.right() - width), top)
        popup.show()
        popup.rows.scrollTo(popup.rows.currentIndex(), QListWidget.ScrollHint.PositionAtCenter)
        popup.search.setFocus()
