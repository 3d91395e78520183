"""The asset browser's tiles, from which things are dragged into the view."""

from qtpy.QtCore import QMimeData, QModelIndex, QPersistentModelIndex, QPoint, QRect, QSize, Qt
from qtpy.QtGui import QColor, QDrag, QFont, QFontMetrics, QImage, QPainter, QPaintEvent, QPixmap, QResizeEvent
from qtpy.QtWidgets import QListWidget, QListWidgetItem, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from tonewright.editor.dialogs import tooltip
from tonewright.editor.studio import Studio
from tonewright.editor.style import ACCENT, CONTROL, MUTED, RAISED, TEXT, WARNING, still_icon
from tonewright.editor.tools.building.marks import MARKERS
from tonewright.editor.tools.choices import THING_TYPE
from tonewright.editor.viewport.portraits import SIDE, Portraits
from tonewright.editor.widgets.lists.catalogue import Entry, captions
from tonewright.editor.widgets.sprite_box import kind_icon_name

_TILE, _CAPTION = QSize(SIDE + 10, SIDE + 19), 14


class _Tiles(QStyledItemDelegate):
    def __init__(self, grid: "AssetGrid") -> None:
        super().__init__(grid)
        self._grid = grid

    def sizeHint(self, _option: QStyleOptionViewItem, _index: QModelIndex | QPersistentModelIndex) -> QSize:
        return self._grid.gridSize()

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        grid, entry = self._grid, self._grid.listed[index.row()]
        is_chosen, is_hovered = (
            bool(option.state & state) for state in (QStyle.StateFlag.State_Selected, QStyle.StateFlag.State_MouseOver)
        )
        tile = option.rect.adjusted(1, 1, -1, -1)
        box, caption = tile.adjusted(0, 0, 0, -_CAPTION), tile.adjusted(0, tile.height() - _CAPTION, 0, 0)
        painter.save()
        painter.fillRect(tile, QColor(RAISED if is_chosen or is_hovered else CONTROL))
        picture = grid.portraits.pictures.get(entry.choice, QImage())
        place = QRect(QPoint(), QSize(26, 26) if picture.isNull() or entry.problem else picture.size())
        place.moveCenter(box.center())
        if entry.problem:
            still_icon("alert", WARNING).paint(painter, place)
        elif picture.isNull():
            still_icon(*MARKERS.get(entry.choice, (kind_icon_name(entry.choice), MUTED))).paint(painter, place)
        else:
            painter.drawImage(place, picture)
        painter.setFont(grid.small)
        painter.setPen(QColor(WARNING if entry.problem else TEXT))
        text = QFontMetrics(grid.small).elidedText(index.data(), Qt.TextElideMode.ElideRight, caption.width())
        painter.drawText(caption, Qt.AlignmentFlag.AlignHCenter, text)
        if is_chosen:
            painter.setPen(QColor(ACCENT))
            painter.drawRect(tile.adjusted(0, 0, -1, -1))
        painter.restore()


class AssetGrid(QListWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self.listed: list[Entry] = []
        self._captions: dict[str, str] = {}
        self.portraits = Portraits(self, studio, self.in_sight)
        self.small = QFont(self.font())
        self.small.setPixelSize(10)
        self.setAccessibleName("Assets")
        self.setViewMode(QListWidget.ViewMode.IconMode)
        self.setMovement(QListWidget.Movement.Static)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setDragDropMode(QListWidget.DragDropMode.DragOnly)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # or the tiles would shift as it came
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setGridSize(_TILE)
        self.setMinimumHeight(_TILE.height())
        self.setItemDelegate(_Tiles(self))
        self.portraits.drawn.connect(self.viewport().update)

    def sizeHint(self) -> QSize:
        return _TILE  # it takes what room there is; asking for more would make its panel scroll too

    def name_entries(self, entries: list[Entry]) -> None:
        """Takes them all, so that a caption stays the same whichever are listed."""
        metrics = QFontMetrics(self.small)
        texts = captions(entries, lambda text: metrics.horizontalAdvance(text) <= _TILE.width() - 2)
        self._captions = {entry.choice: text for entry, text in zip(entries, texts, strict=True)}

    def show_entries(self, entries: list[Entry]) -> None:
        if entries != self.listed:
            self.clear()
            self.listed = entries
            for entry in entries:
                item = QListWidgetItem(self._captions[entry.choice], self)
                item.setToolTip(tooltip(f"{entry.label}\n{entry.problem or entry.group.label}"))

    def row_of(self, choice: str) -> int:
        return next((row for row, entry in enumerate(self.listed) if entry.choice == choice), -1)

    def in_sight(self) -> list[str]:
        view, rows = self.viewport().rect(), enumerate(self.listed if self.isVisible() else ())
        return [entry.choice for row, entry in rows if self.visualItemRect(self.item(row)).intersects(view)]

    def resizeEvent(self, event: QResizeEvent) -> None:
        room = self.viewport().width() - 2
        self.setGridSize(QSize(max(room // max(room // _TILE.width(), 1), 1), _TILE.height()))
        self.verticalScrollBar().setSingleStep(_TILE.height() // 3)
        super().resizeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        self.portraits.schedule()

    def startDrag(self, _actions: Qt.DropAction) -> None:
        choice = self.listed[self.currentRow()].choice
        drag, data = QDrag(self), QMimeData()
        data.setData(THING_TYPE, choice.encode())
        drag.setMimeData(data)
        drag.setPixmap(QPixmap.fromImage(self.portraits.pictures.get(choice, QImage())))
        drag.setHotSpot(QPoint(-12, -12))  # beside the pointer, so as not to hide where it lands
        drag.exec(Qt.DropAction.CopyAction)
