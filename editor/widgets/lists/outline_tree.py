"""The outliner's tree. It reports what the user asks for, and changes no row itself."""

from qtpy.QtCore import QAbstractItemModel, QMimeData, QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, Signal
from qtpy.QtGui import (
    QColor,
    QDrag,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from qtpy.QtWidgets import QLineEdit, QStyledItemDelegate, QStyleOptionViewItem, QTreeView, QWidget

from tonewright.editor.style import ACCENT, FAINT, MUTED, TEXT, still_icon
from tonewright.editor.widgets.lists.outline_model import COUNT, HIDDEN, LOCKED, OutlineModel
from tonewright.projects.limits import MAX_NAME

_SELECTION_TYPE = "application/x-tonewright-selection"
_ROW, _ICON = 20, 14
# From the right: each toggle's role, and its icons for off and on.
_TOGGLES = {"hidden": (HIDDEN, "eye-outline", "eye-off"), "locked": (LOCKED, "lock-open-variant-outline", "lock")}
_Index = QModelIndex | QPersistentModelIndex


def _toggle_box(row: QRect, setting: str) -> QRect:
    return QRect(row.right() + 1 - _ROW * (1 + list(_TOGGLES).index(setting)), row.top(), _ROW, row.height())


class _Delegate(QStyledItemDelegate):
    renamed = Signal(QModelIndex, str)

    def sizeHint(self, _option: QStyleOptionViewItem, _index: _Index) -> QSize:
        return QSize(_ROW, _ROW)

    def initStyleOption(self, option: QStyleOptionViewItem, index: _Index) -> None:
        super().initStyleOption(option, index)
        room = option.rect.width() - _ROW * (len(_TOGGLES) + 1) - 8
        tally = f"  ({members})" if (members := index.data(COUNT)) else ""
        room -= option.fontMetrics.horizontalAdvance(tally)
        option.text = option.fontMetrics.elidedText(option.text, Qt.TextElideMode.ElideMiddle, room) + tally

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        super().paint(painter, option, index)
        margin = (_ROW - _ICON) // 2
        for setting, (role, off, on) in _TOGGLES.items():
            glyph = still_icon(on, TEXT) if index.data(role) else still_icon(off, MUTED if role == HIDDEN else FAINT)
            glyph.paint(painter, _toggle_box(option.rect, setting).adjusted(margin, margin, -margin, -margin))

    def createEditor(self, parent: QWidget, _option: QStyleOptionViewItem, _index: _Index) -> QWidget:
        return QLineEdit(parent, maxLength=MAX_NAME)

    def setModelData(self, editor: QWidget, _model: QAbstractItemModel, index: _Index) -> None:
        assert isinstance(editor, QLineEdit)
        if editor.text() != index.data():
            self.renamed.emit(index.sibling(index.row(), 0), editor.text().strip())


class OutlineTree(QTreeView):
    toggled = Signal(QModelIndex, str, bool)  # a row, the setting, and its new value
    dropped = Signal(str)  # the selection, on a group or on none

    def __init__(self, model: OutlineModel) -> None:
        super().__init__(headerHidden=True, uniformRowHeights=True, indentation=14, expandsOnDoubleClick=False)
        self._model = model
        self._target: str | None = None
        self._is_toggling = False
        self.setModel(model)
        self.setItemDelegate(delegate := _Delegate(self))
        self.renamed = delegate.renamed
        self.setAccessibleName("Placed things")
        self.setIconSize(QSize(_ICON, _ICON))
        self.setMinimumHeight(3 * _ROW)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSelectionMode(QTreeView.SelectionMode.ExtendedSelection)
        self.setEditTriggers(QTreeView.EditTrigger.EditKeyPressed | QTreeView.EditTrigger.SelectedClicked)
        self.setDragDropMode(QTreeView.DragDropMode.DragDrop)
        self.setDropIndicatorShown(False)

    def _toggle(self, event: QMouseEvent) -> bool:
        point = event.position().toPoint()
        index = self.indexAt(point)
        boxes = {setting: _toggle_box(self.visualRect(index), setting) for setting in _TOGGLES}
        setting = next((setting for setting, box in boxes.items() if index.isValid() and box.contains(point)), "")
        self._is_toggling = bool(setting) and event.button() == Qt.MouseButton.LeftButton
        if self._is_toggling:
            self.toggled.emit(index, setting, not index.data(_TOGGLES[setting][0]))
        return self._is_toggling

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self._toggle(event):
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._toggle(event):
            super().mouseDoubleClickEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self._is_toggling:
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self._is_toggling:
            super().mouseReleaseEvent(event)
        self._is_toggling = False

    def startDrag(self, _actions: Qt.DropAction) -> None:
        drag, data = QDrag(self), QMimeData()
        data.setData(_SELECTION_TYPE, b"")
        drag.setMimeData(data)
        drag.exec(Qt.DropAction.MoveAction)

    def _aim(self, group: str | None) -> None:
        self._target = group
        self.viewport().update()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.source() is self)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        super().dragMoveEvent(event)  # which scrolls near the ends
        self._aim(self._model.group_at(self.indexAt(event.position().toPoint())))
        event.acceptProposedAction()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        super().dragLeaveEvent(event)
        self._aim(None)

    def dropEvent(self, event: QDropEvent) -> None:
        self.dragLeaveEvent(QDragLeaveEvent())
        event.acceptProposedAction()
        self.dropped.emit(self._model.group_at(self.indexAt(event.position().toPoint())))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._target is not None:
            box = self.visualRect(self._model.group_index(self._target)) if self._target else self.viewport().rect()
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(ACCENT))
                painter.drawRect(box.adjusted(0, 0, -1, -1))
