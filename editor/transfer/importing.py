"""Brings the user's files, or pasted colours, into the document."""

from pathlib import Path

from qtpy.QtGui import QGuiApplication
from qtpy.QtWidgets import QFileDialog, QInputDialog, QWidget

from tonewright.editor.dialogs import reporting
from tonewright.editor.storage.files import ask_for_file
from tonewright.editor.studio import Studio
from tonewright.editor.transfer.import_dialog import ImportDialog
from tonewright.editor.transfer.references import References
from tonewright.exchange.formats.heightmaps.reader import RAW_SUFFIXES
from tonewright.exchange.formats.maps.reader import MAP_SUFFIXES
from tonewright.exchange.formats.models.reader import MODEL_READERS
from tonewright.exchange.formats.palettes.reader import PALETTE_SUFFIXES, checked_palette
from tonewright.exchange.formats.palettes.text import hex_codes
from tonewright.exchange.formats.sprites.reader import SPRITE_SUFFIXES
from tonewright.exchange.importing import imported, with_palette
from tonewright.exchange.inspecting import likely_kinds
from tonewright.exchange.picture import PICTURE_SUFFIXES
from tonewright.projects.edits import value_at
from tonewright.projects.files import prefixing_errors
from tonewright.projects.schema import Keys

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
        if path := ask_for_file(self._window, "Import", self._studio.preferences.folder, kinds):
            self._studio.preferences.folder = path.parent
            self.offer(path, kind)

    def offer(self, path: Path, kind: str | None = None) -> None:
        with reporting(self._window, "Cannot import"):
            kinds = likely_kinds(path)
            self._open(path, sorted(kinds, key=lambda each: each != kind))

    def choose_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(
            self._window, "Import folder", str(self._studio.preferences.folder)
        ):
            self.offer_many([Path(folder)])

    def offer_many(self, paths: list[Path]) -> None:
        for path in paths:
            for each in sorted(path.rglob("*")) if path.is_dir() else [path]:
                if each.suffix.lower() in MODEL_READERS:
                    with reporting(self._window, "Cannot import"):
                        document = self._studio.document
                        document.apply(
                            imported(document.project, each, "model", document.linker).project, "Import", paths
                        )

    def adjust_pack(self, pack: str) -> None:
        members = {name: model for name, model in self._studio.project.models.items() if model.pack == pack}
        scale = next((model.scale for model in members.values()), 1.0)
        scale, accepted = QInputDialog.getDouble(self._window, "Pack scale", "Scale", scale, 1e-6, 1e6, 3)
        if accepted:
            self._studio.document.edit({("models", name, "scale"): scale for name in members}, "Pack scale")

    def adjust(self, keys: Keys) -> None:
        if kind := adjustable_kind(keys):
            self._open(value_at(self._studio.project, keys).path, [kind], keys)

    def _open(self, path: Path, kinds: list[str], linked: Keys = ()) -> None:
        dialog = ImportDialog(self._window, self._studio, path, kinds, linked)
        dialog.accepted.connect(lambda: self._finish(dialog, path))
        dialog.open()

    def _finish(self, dialog: ImportDialog, path: Path) -> None:
        studio, before = self._studio, self._studio.project
        if dialog.kind == "reference":
            self._references.add(path)
        elif dialog.reading:
            studio.document.apply(dialog.reading.project, dialog.windowTitle())
            if dialog.kind in ("sprite", "model") and studio.project.things != before.things:
                studio.toolbox.select(len(studio.project.things) - 1)
                studio.toolbox.choose("select")

    def paste_colours(self) -> None:
        with reporting(self._window, "Cannot paste a palette"), prefixing_errors("The clipboard"):
            colours = checked_palette(hex_codes(QGuiApplication.clipboard().text()))
            self._studio.document.apply(with_palette(self._studio.project, colours), "Paste palette")
