"""An imported map's kinds of tile, each with a material to correct."""

from functools import partial

import numpy as np
from qtpy.QtCore import QPoint, QSize, Qt, Signal
from qtpy.QtGui import QIcon, QPixmap
from qtpy.QtWidgets import QMenu, QTreeWidget, QTreeWidgetItem

from tonewright.editor.widgets.images import to_image
from tonewright.projects.settings.land import TILE_MATERIALS, Terrain
from tonewright.world.land.tilemap import TileMap

_KEY = Qt.ItemDataRole.UserRole
_PICTURE = QSize(32, 32)


class TileTable(QTreeWidget):
    corrected = Signal(object)  # materials, by kind

    def __init__(self, terrain: Terrain) -> None:
        super().__init__()
        assert terrain.map
        tiles: TileMap = terrain.map.content
        self._corrections = dict[str, str](terrain.map_materials)
        self.setHeaderLabels(["Tile", "Count", "Material"])
        self.setRootIsDecorated(False)
        self.setTextElideMode(Qt.TextElideMode.ElideLeft)  # a long key ends in the number that tells it apart
        self.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.setToolTip("Click a material to change it, for every selected row. Click a heading to sort by it.")
        counts = np.bincount(tiles.cells[tiles.cells >= 0], minlength=len(tiles.kinds))
        materials = tiles.materials(terrain.map_materials)
        for index in np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]:
            kind = tiles.kinds[index]
            pixels = np.array([[kind.colour[:3]]], np.uint8) if kind.picture is None else kind.picture
            item = QTreeWidgetItem(self, [kind.key, "", f"{materials[index].capitalize()} ▾"])
            item.setIcon(0, QIcon(QPixmap.fromImage(to_image(pixels).scaled(_PICTURE))))
            item.setData(0, _KEY, kind.key)
            item.setData(1, Qt.ItemDataRole.DisplayRole, int(counts[index]))
        self.setIconSize(_PICTURE)
        self.sortByColumn(1, Qt.SortOrder.DescendingOrder)
        self.setSortingEnabled(True)
        for column, width in enumerate((100, 60, 80)):
            self.setColumnWidth(column, width)
        self.itemPressed.connect(self._offer_materials)

    def _offer_materials(self, item: QTreeWidgetItem, column: int) -> None:
        if column == 2:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            for material in TILE_MATERIALS:
                menu.addAction(material.capitalize(), partial(self.assign, material))
            corner = self.visualItemRect(item).bottomLeft() + QPoint(self.columnViewportPosition(column), 0)
            menu.popup(self.viewport().mapToGlobal(corner))

    def assign(self, material: str) -> None:
        for item in self.selectedItems():
            item.setText(2, f"{material.capitalize()} ▾")
            self._corrections[item.data(0, _KEY)] = material
        self.corrected.emit(dict(self._corrections))
