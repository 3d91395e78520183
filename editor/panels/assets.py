"""The Assets panel: everything that can be placed."""

from qtpy.QtCore import QModelIndex, QPoint, Qt
from qtpy.QtGui import QShowEvent
from qtpy.QtWidgets import QWidget

from tonewright.editor.studio import Studio
from tonewright.editor.transfer.importing import Importing
from tonewright.editor.widgets.layout import ComboBox, column, hint, name_controls, notice, row, search_box, tool_button
from tonewright.editor.widgets.lists.asset_grid import AssetGrid
from tonewright.editor.widgets.lists.asset_menu import AssetMenu
from tonewright.editor.widgets.lists.catalogue import Entry, Group, catalogue, words_of
from tonewright.projects.settings.project import Project

_EVERYTHING = Group("Everything")
_INVITATION = "Drop a folder of models here: glTF, FBX, OBJ or VOX. Sprites can be PNG, GIF or Aseprite."


class AssetBrowser(QWidget):
    def __init__(self, studio: Studio, importing: Importing) -> None:
        super().__init__()
        self._studio, self._toolbox, self._importing = studio, studio.toolbox, importing
        self._project: Project | None = None
        self._entries: list[Entry] = []
        self._groups = [_EVERYTHING]
        self.group_box = ComboBox()
        self.group_box.setAccessibleName("Group")
        self.group_box.setToolTip("List one pack, or one kind of thing.")
        self.search = search_box("Search", "Lists what has these words in its name or its group's. Enter takes one.")
        self.import_button = tool_button("plus", "Import files or a folder", self._offer_importing)
        self.menu_button = tool_button("dots-vertical", "More, for the chosen asset and its pack", self._offer_more)
        self.grid = AssetGrid(studio)
        self.empty = notice(self.grid.viewport())
        self.empty.setText("Nothing matches.")
        self.invitation = hint(_INVITATION)
        bar = row(row(self.group_box, self.search, stretch=None), self.import_button, self.menu_button)
        column(self, bar, self.invitation, self.grid).setContentsMargins(4, 0, 4, 4)

        name_controls({"assets": self.grid})
        self.grid.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.grid.customContextMenuRequested.connect(self._offer_menu_at)
        self.grid.clicked.connect(self._choose)
        self.grid.activated.connect(self._choose)
        self.group_box.activated.connect(self._list)
        self.search.textChanged.connect(self._list)
        self.search.returnPressed.connect(self._choose_best)
        studio.document.changed.connect(self._refresh)
        self._toolbox.changed.connect(self._show_choice)

    def showEvent(self, _event: QShowEvent) -> None:
        self._project = None
        self._refresh()

    @property
    def _group(self) -> Group:
        return self._groups[max(self.group_box.currentIndex(), 0)]

    def show_pack(self, pack: str) -> None:
        self.search.clear()
        self._refresh()
        if (group := Group(pack, True)) in self._groups:
            self.group_box.setCurrentIndex(self._groups.index(group))
            self._list()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        project, linker = self._studio.project, self._studio.document.linker
        self.grid.portraits.follow_look()
        last, self._project = self._project, project
        # A file that goes missing leaves the very same project.
        if last and last is not project and (last.models, last.sprites) == (project.models, project.sprites):
            return
        if self._entries != (entries := catalogue(project, linker)):
            self._entries, group = entries, self._group
            self._groups = [_EVERYTHING, *dict.fromkeys(entry.group for entry in self._entries)]
            self.group_box.clear()
            self.group_box.addItems([each.label for each in self._groups])
            self.group_box.setCurrentIndex(self._groups.index(group) if group in self._groups else 0)
            self.grid.name_entries(self._entries)
            self.invitation.setVisible(not project.models)
            self._list()

    def _list(self) -> None:
        words, group = words_of(self.search.text().strip().lower()), self._group
        found = [
            entry
            for entry in self._entries
            if all(word in f"{entry.label} {entry.group.label}".lower() for word in words)
        ]
        # A search that finds nothing in the chosen group looks in the others.
        self.grid.show_entries([entry for entry in found if group in (_EVERYTHING, entry.group)] or found)
        self.empty.setVisible(not self.grid.listed)
        self._show_choice()

    def _show_choice(self) -> None:
        self.grid.setCurrentRow(self.grid.row_of(self._toolbox.kind) if self._toolbox.tool == "place" else -1)

    def _choose(self, index: QModelIndex) -> None:
        self._toolbox.set_kind(self.grid.listed[index.row()].choice)
        self._toolbox.choose("place")

    def _choose_best(self) -> None:
        """Takes the shortest name, which is `Lamp` rather than `Spot lamp`."""
        if self.search.text().strip() and (listed := self.grid.listed):
            self._choose(self.grid.model().index(listed.index(min(listed, key=self._rank)), 0))

    def _rank(self, entry: Entry) -> tuple[bool, int]:
        words = words_of(self.search.text().strip().lower())
        return not all(word in entry.label.lower() for word in words), len(entry.label)

    def _offer(self, row: int, place: QPoint) -> None:
        menu = AssetMenu(self, self._studio, self._importing)
        if row >= 0:
            menu.add_entry(self.grid.listed[row])
        elif self._group.is_pack:
            menu.add_pack(self._group.label)
        menu.add_importing()
        menu.popup(place)

    def _offer_menu_at(self, point: QPoint) -> None:
        self._offer(self.grid.indexAt(point).row(), self.grid.viewport().mapToGlobal(point))

    def _offer_more(self) -> None:
        self._offer(self.grid.currentRow(), self.menu_button.mapToGlobal(self.menu_button.rect().bottomLeft()))

    def _offer_importing(self) -> None:
        menu = AssetMenu(self, self._studio, self._importing)
        menu.add_importing()
        menu.popup(self.import_button.mapToGlobal(self.import_button.rect().bottomLeft()))
