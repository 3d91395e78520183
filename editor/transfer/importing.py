"""Brings the user's files, or pasted colours, into the document."""

from pathlib import Path
from typing import TYPE_CHECKING

from qtpy.QtGui import QGuiApplication
from qtpy.QtWidgets import QFileDialog, QWidget

from tonewright.editor.characters import borrowing_note
from tonewright.editor.dialogs import reporting
from tonewright.editor.studio import Studio
from tonewright.editor.transfer.references import References
from tonewright.exchange.formats.heightmaps.reader import RAW_SUFFIXES
from tonewright.exchange.formats.maps.reader import MAP_SUFFIXES
from tonewright.exchange.formats.models.reader import MODEL_READERS
from tonewright.exchange.formats.palettes.reader import PALETTE_SUFFIXES, checked_palette
from tonewright.exchange.formats.palettes.text import hex_codes
from tonewright.exchange.formats.sprites.reader import SPRITE_SUFFIXES
from tonewright.exchange.picture import PICTURE_SUFFIXES
from tonewright.projects.edits import value_at
from tonewright.projects.files import prefixing_errors
from tonewright.projects.schema import Keys
from tonewright.projects.settings.project import Project

if TYPE_CHECKING:  # they are imported late, to keep the launch quick
    from tonewright.editor.transfer.batch_dialog import BatchDialog
    from tonewright.editor.transfer.import_dialog import ImportDialog

_SUFFIXES = {
    "heightmap": (*RAW_SUFFIXES, ".png", ".webp", ".tif", ".tiff"),
    "palette": (*PALETTE_SUFFIXES, ".aseprite", ".png"),
    "sprite": (*SPRITE_SUFFIXES, *PICTURE_SUFFIXES),
    "map": (*MAP_SUFFIXES, ".json", ".png"),
    "model": tuple(MODEL_READERS),
}
_ADJUSTABLE = {"sprites": "sprite", "heightmap": "heightmap", "map": "map"}


def adjustable_kind(keys: Keys) -> str | None:
    return _ADJUSTABLE.get(keys[1] if keys[0] == "terrain" else keys[0])


def _filter(label: str, suffixes: tuple[str, ...]) -> str:
    return f"{label} ({' '.join(f'*{suffix}' for suffix in dict.fromkeys(suffixes))})"


class Importing:
    def __init__(self, window: QWidget, studio: Studio, references: References) -> None:
        self._window, self._studio, self._references = window, studio, references

    def choose(self, kind: str | None = None) -> None:
        suffixes = _SUFFIXES[kind] if kind else sum(_SUFFIXES.values(), ())
        kinds = _filter(f"{kind.capitalize()}s" if kind else "Assets", suffixes) + ";;All files (*)"
        dialog = QFileDialog(self._window, "Import", str(self._studio.preferences.folder), kinds)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
        paths = [Path(name) for name in dialog.selectedFiles()] if dialog.exec() else []
        dialog.deleteLater()
        if paths:
            self._studio.preferences.folder = paths[0].parent
        if len(paths) == 1:
            self.offer(paths[0], kind)
        elif paths:
            self.offer_many(paths, kind)

    def offer(self, path: Path, kind: str | None = None) -> None:
        from tonewright.exchange.inspecting import likely_kinds

        with reporting(self._window, "Cannot import"):
            if path.is_dir() or (kinds := likely_kinds(path)) == ["model"]:
                self.offer_many([path])
            else:
                self._open(path, sorted(kinds, key=lambda each: each != kind))

    def choose_folder(self) -> None:
        preferences = self._studio.preferences
        if folder := QFileDialog.getExistingDirectory(self._window, "Import folder", str(preferences.folder)):
            preferences.folder = Path(folder).parent
            self.offer_many([Path(folder)])

    def offer_many(self, paths: list[Path], kind: str | None = None) -> None:
        from tonewright.editor.transfer.batch_dialog import BatchDialog

        dialog = BatchDialog(self._window, self._studio, sorted(paths), kind)
        dialog.accepted.connect(lambda: self._finish_batch(dialog))
        dialog.open()

    def _finish_batch(self, dialog: "BatchDialog") -> None:
        studio, before, batch = self._studio, self._studio.project, dialog.batch
        assert dialog.project is not None
        studio.document.apply(dialog.project, dialog.windowTitle())
        if batch.piece_count == 1 and not batch.packs[0].level:
            self._select_new(before)
        left_out = f" {len(batch.problems):,} left out: {batch.problems[0]}" if batch.problems else ""
        imported = f"Imported {dialog.facts.text()}. " if batch.packs or batch.others else ""
        studio.announced.emit(f"{imported}{borrowing_note(before, studio.project)}".strip() + left_out)

    def _select_new(self, before: Project) -> None:
        if (things := self._studio.project.things) != before.things:
            self._studio.toolbox.select(len(things) - 1)
            self._studio.toolbox.choose("select")

    def adjust_pack(self, pack: str) -> None:
        from tonewright.editor.transfer.pack_scale import PackScaleDialog

        with reporting(self._window, "Cannot change the scale"):
            PackScaleDialog(self._window, self._studio, pack).open()

    def adjust(self, keys: Keys) -> None:
        if kind := adjustable_kind(keys):
            self._open(value_at(self._studio.project, keys).path, [kind], keys)

    def _open(self, path: Path, kinds: list[str], linked: Keys = ()) -> None:
        from tonewright.editor.transfer.import_dialog import ImportDialog

        dialog = ImportDialog(self._window, self._studio, path, kinds, linked)
        dialog.accepted.connect(lambda: self._finish(dialog, path))
        dialog.open()

    def _finish(self, dialog: "ImportDialog", path: Path) -> None:
        studio, before = self._studio, self._studio.project
        if dialog.kind == "reference":
            self._references.take(path)
        elif dialog.reading:
            studio.document.apply(dialog.reading.project, dialog.windowTitle())
            if dialog.kind == "sprite":
                self._select_new(before)

    def paste_colours(self) -> None:
        from tonewright.exchange.importing import with_palette

        with reporting(self._window, "Cannot paste a palette"), prefixing_errors("The clipboard"):
            colours = checked_palette(hex_codes(QGuiApplication.clipboard().text()))
            self._studio.document.apply(with_palette(self._studio.project, colours), "Paste palette")
