"""The box in the toolbar, and its list of results."""

from collections.abc import Callable

from qtpy.QtCore import QEvent, QModelIndex, QPersistentModelIndex, QRect, QSize, QStringListModel, Qt, QTimer, Signal
from qtpy.QtGui import QColor, QFocusEvent, QKeyEvent, QPainter
from qtpy.QtWidgets import QCompleter, QLineEdit, QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from tonewright.editor.keys import key_label
from tonewright.editor.search.entries import Entry, matches
from tonewright.editor.style import FAINT, MUTED, RAISED, TEXT, still_icon

_ROW = QSize(540, 38)
_ROWS_SHOWN = 10
_NOTHING = Entry(
    "Nothing has that name", "", "Try one word, such as outline, fog or export.", "", lambda: None, "magnify", False
)
_Index = QModelIndex | QPersistentModelIndex


class _Rows(QStyledItemDelegate):
    def __init__(self, box: "SearchBox") -> None:
        super().__init__(box)
        self._box = box

    def sizeHint(self, _option: QStyleOptionViewItem, _index: _Index) -> QSize:
        return QSize(1, _ROW.height())

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        entry, box, metrics = self._box.found[index.row()], option.rect, option.fontMetrics
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, QColor(RAISED))
        still_icon(entry.icon, MUTED).paint(painter, box.left() + 8, box.center().y() - 6, 14, 14)
        words, align = box.adjusted(30, 3, -8, -3), Qt.AlignmentFlag
        room = words.width() - metrics.horizontalAdvance(entry.place) - 12
        for text, width, colour, corner in (
            (
                entry.title,
                room,
                TEXT if entry.is_enabled else FAINT,
                align.AlignTop if entry.help else align.AlignVCenter,
            ),
            (
                entry.place,
                words.width(),
                MUTED,
                (align.AlignTop if entry.help else align.AlignVCenter) | align.AlignRight,
            ),
            (entry.help, words.width(), MUTED, align.AlignBottom),
        ):
            painter.setPen(QColor(colour))
            painter.drawText(words, corner, metrics.elidedText(text, Qt.TextElideMode.ElideRight, width))


class SearchBox(QLineEdit):
    """`entries` is called as each search begins, so that launching costs nothing."""

    left = Signal()

    def __init__(self, entries: Callable[[], list[Entry]]) -> None:
        super().__init__(placeholderText=f"Search  {key_label('Ctrl+K')}")
        self._list_entries = entries
        self._entries: list[Entry] = []
        self.found: list[Entry] = []
        self.setAccessibleName("Search")
        self.setToolTip("Find any command or setting, and go to it")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setMinimumWidth(124)
        self.setMaximumWidth(260)
        self.addAction(still_icon("magnify", MUTED), QLineEdit.ActionPosition.LeadingPosition)
        self.results, self._model = QListView(), QStringListModel(self)
        self._completer = completer = QCompleter(self._model, self)
        completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        completer.setMaxVisibleItems(_ROWS_SHOWN)
        completer.setWidget(self)
        completer.setPopup(self.results)
        self.results.setObjectName("results")
        self.results.setUniformItemSizes(True)
        self.results.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.results.setItemDelegate(_Rows(self))
        self.results.clicked.connect(lambda index: self._go(index.row()))
        self.textEdited.connect(self._search)

    def sizeHint(self) -> QSize:
        return QSize(self.minimumWidth(), super().sizeHint().height())

    def begin(self) -> None:
        self.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self._end()

    def _end(self) -> None:
        self._entries = []
        self.results.hide()
        self.clear()

    def _search(self, text: str) -> None:
        if not text.strip():
            self.results.hide()
            return
        self._entries = self._entries or self._list_entries()
        self.found = matches(self._entries, text) or [_NOTHING]
        self._model.setStringList([entry.title for entry in self.found])
        self._completer.complete(QRect(self.width() - _ROW.width(), 0, _ROW.width(), self.height() + 3))
        self.results.setCurrentIndex(self.results.model().index(0, 0))

    def _go(self, place: int) -> None:
        if (entry := self.found[place]).is_enabled:
            self._end()
            self.left.emit()
            QTimer.singleShot(0, self, entry.go)  # once the list has given back the keyboard

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._end()
            self.left.emit()
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif self.results.isVisible():
            self._go(max(self.results.currentIndex().row(), 0))
        else:
            self._search(self.text())

    def event(self, event: QEvent) -> bool:
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and event.key() == Qt.Key.Key_Escape
        ):
            event.accept()  # or it would choose the Pan tool
            return True
        return super().event(event)
