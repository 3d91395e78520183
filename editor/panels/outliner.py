"""The Outliner panel: every placed thing, by group."""

from collections.abc import Iterator
from contextlib import contextmanager

from qtpy.QtCore import QItemSelectionModel, QModelIndex, QPoint, Qt
from qtpy.QtGui import QShowEvent
from qtpy.QtWidgets import QMenu, QWidget

from tonewright.editor.bulk_edits import change_all, group_selection, ungroup_selection
from tonewright.editor.keys import key_label
from tonewright.editor.studio import Studio
from tonewright.editor.tools.things import delete_selected, duplicate_selected
from tonewright.editor.widgets.forms.form import field
from tonewright.editor.widgets.layout import column, notice, row, search_box, tool_button
from tonewright.editor.widgets.lists.outline_model import OutlineModel
from tonewright.editor.widgets.lists.outline_tree import OutlineTree
from tonewright.world.land.grid import Land

_VERBS = {"hidden": ("Show", "Hide"), "locked": ("Unlock", "Lock")}
_Flag = QItemSelectionModel.SelectionFlag


class OutlinerPanel(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio, self._toolbox, self._document = studio, studio.toolbox, studio.document
        self._land: Land | None = None
        self._is_syncing = False
        self.model = OutlineModel(self)
        self.tree = OutlineTree(self.model)
        self.search = search_box("Filter", "Lists the things whose name, kind or group holds these words.")
        self.group_button = tool_button(
            "folder-plus-outline", f"Group the selection ({key_label('Ctrl+G')})", self._group
        )
        self.ungroup_button = tool_button(
            "folder-remove-outline",
            f"Ungroup the selection ({key_label('Ctrl+Shift+G')})",
            lambda: ungroup_selection(self._toolbox),
        )
        self.empty = notice(self.tree.viewport())
        bar = row(self.search, self.group_button, self.ungroup_button, field(studio, "show_things"))
        column(self, bar, self.tree).setContentsMargins(4, 0, 4, 4)

        self.tree.setObjectName("things")
        self.tree.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.tree.customContextMenuRequested.connect(self._offer_menu)
        self.tree.selectionModel().selectionChanged.connect(self._choose)
        self.tree.doubleClicked.connect(self._frame)
        self.tree.toggled.connect(self._toggle)
        self.tree.renamed.connect(self._rename)
        self.tree.dropped.connect(self._move)
        self.search.textChanged.connect(self._refresh)
        self._document.changed.connect(self._refresh)
        self._document.leaving.connect(self.search.clear)
        self._toolbox.selection_moved.connect(self._follow_selection)
        studio.worlds.ready.connect(self._follow_land)

    def showEvent(self, _event: QShowEvent) -> None:
        self._follow_land()
        self._follow_selection()

    @contextmanager
    def _syncing(self) -> Iterator[None]:
        """Keeps the tree's selection and the toolbox's from answering each other."""
        was_syncing, self._is_syncing = self._is_syncing, True
        try:
            yield
        finally:
            self._is_syncing = was_syncing

    def _follow_land(self) -> None:
        if self.isVisible():
            world, last = self._studio.worlds.newest(self._studio.project), self._land
            land = world.land if world and not world.land.is_absent else None
            if not (land and last and (*land.low, *land.high) == (*last.low, *last.high)):  # only its edge matters
                self._land = land
            self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        project, groups = self._studio.project, self.model.groups
        with self._syncing():
            has_changed = self.model.follow(project, self._land, self.search.text())
        if has_changed:
            if self.search.text():
                self.tree.expandAll()
            elif len(added := {*self.model.groups} - {*groups}) == 1:
                self.tree.expand(self.model.group_index(added.pop()))
            self._show_selection()
        self.empty.setVisible(not self.model.rowCount())
        self.empty.setText("Nothing matches." if project.things else "Nothing is placed yet.")

    def _show_selection(self) -> None:
        things, chosen = self._studio.project.things, self._toolbox.selection
        with self._syncing():
            self.tree.selectionModel().select(self.model.selection_of(chosen), _Flag.ClearAndSelect)
        self._enable(any(things[index].group for index in chosen))

    def _enable(self, is_grouped: bool) -> None:
        self.group_button.setEnabled(bool(self._toolbox.selection))
        self.ungroup_button.setEnabled(is_grouped)

    def _follow_selection(self) -> None:
        if self._is_syncing or not self.isVisible():
            return
        self._refresh()  # the selection may be of things that were added a moment ago
        self._show_selection()
        if not (selection := self.tree.selectionModel().selection()).isEmpty():
            last = selection.last().bottomRight()
            self.tree.selectionModel().setCurrentIndex(last, _Flag.NoUpdate)
            self.tree.scrollTo(last)

    def _choose(self) -> None:
        if self._is_syncing:
            return
        things, chosen = self._studio.project.things, self.model.things_of(self.tree.selectionModel().selection())
        with self._syncing():
            self._toolbox.select_many(chosen)
        self._enable(any(things[index].group for index in chosen))
        if chosen and self._toolbox.tool not in ("select", "path"):
            self._toolbox.choose("select")

    def _toggle(self, index: QModelIndex, setting: str, is_on: bool) -> None:
        """A row that is selected speaks for the whole selection."""
        is_selected = self.tree.selectionModel().isSelected(index)
        things = self._toolbox.selection if is_selected else self.model.things_at(index)
        change_all(self._document, things, {setting: is_on}, _VERBS[setting][is_on])

    def _rename(self, index: QModelIndex, name: str) -> None:
        if not self.model.is_group(index):
            change_all(self._document, self.model.things_at(index), {"name": name}, "Rename")
        elif name:  # with those of its things that the filter leaves out
            group, things = self.model.group_at(index), self._studio.project.things
            members = [number for number, thing in enumerate(things) if thing.group == group]
            change_all(self._document, members, {"group": name}, "Rename group")

    def _move(self, group: str) -> None:
        change_all(self._document, self._toolbox.selection, {"group": group}, "Move to group" if group else "Ungroup")

    def _group(self) -> None:
        index = self.model.group_index(group_selection(self._toolbox))
        if index.isValid():  # the filter may leave it out
            self.tree.scrollTo(index)
            self.tree.edit(index)

    def _frame(self) -> None:
        self._studio.navigation.frame(self._toolbox.selection)

    def _offer_menu(self, point: QPoint) -> None:
        if not (self.tree.indexAt(point).isValid() and self._toolbox.selection):
            return
        menu, toolbox = QMenu(self), self._toolbox
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(f"Rename\t{key_label('F2')}", lambda: self.tree.edit(self.tree.indexAt(point)))
        menu.addAction("Frame", self._frame)
        menu.addSeparator()
        menu.addAction(f"Group\t{key_label('Ctrl+G')}", self._group)
        menu.addAction(f"Ungroup\t{key_label('Ctrl+Shift+G')}", self.ungroup_button.click).setEnabled(
            self.ungroup_button.isEnabled()
        )
        menu.addSeparator()
        menu.addAction(f"Duplicate\t{key_label('Ctrl+D')}", lambda: duplicate_selected(toolbox))
        menu.addAction(f"Delete\t{key_label('Del')}", lambda: delete_selected(toolbox))
        menu.popup(self.tree.viewport().mapToGlobal(point))
