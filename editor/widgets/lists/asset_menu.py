"""What can be done with an asset or its pack."""

from collections.abc import Collection
from functools import partial

from qtpy.QtCore import Qt
from qtpy.QtWidgets import QMenu, QWidget

from tonewright.editor.bulk_edits import without_pack
from tonewright.editor.dialogs import menu_text
from tonewright.editor.storage.choosing import ask_for_file
from tonewright.editor.studio import Studio
from tonewright.editor.tools.choices import choice_like, split_choice
from tonewright.editor.transfer.importing import Importing
from tonewright.editor.widgets.lists.catalogue import Entry
from tonewright.editor.widgets.lists.species_menu import SpeciesMenu, scatter
from tonewright.projects.asset_edits import without_asset
from tonewright.projects.edits import value_at
from tonewright.projects.schema import Keys
from tonewright.projects.settings.life import OWN_SPRITES

_ORIGINS = {"base": "The middle of its base", "file": "The file's own origin"}


class AssetMenu(QMenu):
    def __init__(self, parent: QWidget, studio: Studio, importing: Importing) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._owner, self._studio, self._importing = parent, studio, importing
        self._document, self._project = studio.document, studio.project

    def add_importing(self) -> None:
        self.addSeparator()
        self.addAction("Import files…", lambda: self._importing.choose())
        self.addAction("Import a folder…", lambda: self._importing.choose_folder())

    def add_entry(self, entry: Entry) -> None:
        kind, name = split_choice(entry.choice)
        things = enumerate(self._project.things)
        copies = [index for index, thing in things if choice_like(thing) == entry.choice]
        select = self.addAction(f"Select all copies ({len(copies)})", partial(self._select, copies))
        select.setEnabled(bool(copies))
        if name:
            self._add_origins("Origin", [name])
            self._add_species(name)
            self._add_file(("models", name, "file"), entry)
            self.add_pack(entry.group.label)
        elif sprite := self._project.sprites.get(kind):
            if sprite.model:
                again = partial(scatter, self._document, kind)
                self.addAction(menu_text(f"Scatter it again, in place of {sprite.model}"), again)
            if kind in OWN_SPRITES and sprite.file:
                self._add_file(("sprites", kind, "file"), entry)

    def add_pack(self, pack: str) -> None:
        names = [name for name, model in self._project.models.items() if model.pack == pack]
        self.addSeparator()
        self.addAction("Pack scale…", lambda: self._importing.adjust_pack(pack))
        self._add_origins("Pack origins", names)
        self.addAction(menu_text(f"Remove the pack {pack}"), lambda: self._remove_pack(pack))

    def _add_file(self, keys: Keys, entry: Entry) -> None:
        self.addAction("Find its file…" if entry.problem else "Replace its file…", lambda: self._replace(keys))
        self.addAction(menu_text(f"Remove {entry.label}"), lambda: self._remove(keys, entry.label))

    def _add_origins(self, title: str, names: Collection[str]) -> None:
        menu, in_use = self.addMenu(title), {self._project.models[name].origin for name in names}
        for origin, label in _ORIGINS.items():
            changes = {("models", name, "origin"): origin for name in names}
            action = menu.addAction(label, partial(self._document.edit, changes, "Origin"))
            action.setCheckable(True)
            action.setChecked(in_use == {origin})

    def _add_species(self, model: str) -> None:
        menu = SpeciesMenu(self, self._document, model)
        menu.setEnabled(self._project.terrain.shape != "none")
        self.addMenu(menu)

    def _select(self, copies: list[int]) -> None:
        self._studio.toolbox.select_many(copies)
        self._studio.toolbox.choose("select")

    def _replace(self, keys: Keys) -> None:
        old = value_at(self._project, keys).path
        if path := ask_for_file(self._owner, f"In place of {old.name}", old.parent, "All files (*)"):
            self._document.edit({keys: path}, "Replace file")

    def _remove(self, keys: Keys, label: str) -> None:
        self._studio.toolbox.select(None)
        self._document.apply(without_asset(self._studio.project, keys), f"Remove {label}")
        self._studio.announced.emit(f"Removed {label} and its copies. Undo brings them back.")

    def _remove_pack(self, pack: str) -> None:
        self._studio.toolbox.select(None)
        self._document.apply(without_pack(self._studio.project, pack), f"Remove {pack}")
        self._studio.announced.emit(f"Removed the models of {pack} and their copies. Undo brings them back.")
