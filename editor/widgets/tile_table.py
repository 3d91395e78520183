"""An imported map's kinds of tile, each with a material to correct."""

from functools import partial

import numpy as np
from qtpy.QtCore import QPoint, Qt, Signal
from qtpy.QtGui import QColor, QIcon, QPixmap
from qtpy.QtWidgets import QMenu, QTreeWidget, QTreeWidgetItem

from tonewright.projects.settings.land import TILE_MATERIALS, Terrain
from tonewright.world.tilemap import TileMap

_KEY = Qt.ItemDataRole.UserRole


class TileTable(QTreeWidget):
    corrected = Signal(object)  # materials, by kind

    def __init__(self, terrain: Terrain) -> None:
        super().__init__()
        assert terrain.map
        tiles: TileMap = terrain.map.content
        self._corrections = dict[str, str](terrain.map_materials)
        self.setHeaderLabels(["Tile", "Count", "Material"])
        self.setRootIsDecorated(False)
        self.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.setToolTip("Click a material to change it, for every selected row.")
        counts = np.bincount(tiles.cells[tiles.cells >= 0], minlength=len(tiles.kinds))
        materials = tiles.materials(terrain.map_materials)
        for index in np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]:
            kind, swatch = tiles.kinds[index], QPixmap(14, 14)
            swatch.fill(QColor(*map(round, kind.colour[:3])))
            item = QTreeWidgetItem(self, [kind.key, str(counts[index]), f"{materials[index].capitalize()} ▾"])
            item.setIcon(0, QIcon(swatch))
            item.setData(0, _KEY, kind.key)
        for column, width in enumerate((110, 52, 70)):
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
