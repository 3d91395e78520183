"""The dialog that previews an import, with the choices that its kind has."""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path

from qtpy.QtCore import QSize, Qt
from qtpy.QtGui import QPixmap
from qtpy.QtWidgets import QDialog, QDialogButtonBox, QLabel, QWidget

from tonewright.editor.background import when_done
from tonewright.editor.studio import Studio
from tonewright.editor.style import WARNING
from tonewright.editor.transfer.import_reading import ImportResult, framed, read_import, sprite_of, strip_of
from tonewright.editor.widgets.colour.ramp_controls import ramp_label
from tonewright.editor.widgets.forms.draft_form import DraftForm
from tonewright.editor.widgets.images import to_image
from tonewright.editor.widgets.layout import ComboBox, column, dialog_column, hint, labelled, row
from tonewright.editor.widgets.lists.tile_table import TileTable
from tonewright.editor.widgets.preview import PREVIEW, Preview
from tonewright.editor.widgets.sprite_player import SpritePlayer
from tonewright.exchange.formats.heightmaps.reader import RAW_SUFFIXES
from tonewright.exchange.formats.sprites.reader import SPRITE_SUFFIXES
from tonewright.exchange.importing import free_sprite
from tonewright.exchange.inspecting import summary
from tonewright.projects.edits import value_at, with_values
from tonewright.projects.errors import TonewrightError
from tonewright.projects.schema import Keys, children
from tonewright.projects.settings.land import MATERIALS
from tonewright.world.arrays import Bytes
from tonewright.world.sprites.art import UNSET, built_in_sprite

KIND_LABELS = {
    "palette": "A palette",
    "sprite": "A sprite",
    "heightmap": "A heightmap",
    "map": "A tile map",
    "reference": "A screenshot to match",
    "texture": "A ground texture",
    "plate": "An overlay's picture",
    "source": "The source picture",
}
_STRIP_HEIGHT, _ORIGINAL = 96, QSize(270, 200)


class ImportDialog(QDialog):
    """If `linked` has the keys of an existing link, the dialog changes how that file is read instead of importing."""

    def __init__(self, parent: QWidget, studio: Studio, path: Path, kinds: list[str], linked: Keys = ()) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"{'Adjust' if linked else 'Import'} {path.name}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._studio, self._path, self._kinds, self._linked = studio, path, kinds, linked
        self._before = studio.project
        self._changes: dict[Keys, object] = {}
        self._worker = ThreadPoolExecutor(1, "import")
        self._latest = Future[ImportResult]()
        self._sprite, self._is_complete = "", False
        self.reading: ImportResult | None = None
        self.kind_box, self.material_box = ComboBox(), ComboBox()
        self.kind_box.addItems([KIND_LABELS[kind] for kind in kinds])
        self.material_box.addItems([name.capitalize() for name in MATERIALS])
        self.preview = Preview(studio)
        self.original = Preview(studio, _ORIGINAL)
        self.facts = hint("")
        self.notes = hint("")
        self.notes.setStyleSheet(f"color: {WARNING}")
        self.strip = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self.player = SpritePlayer()
        self.options = QWidget()
        self._material = labelled("Material", self.material_box)
        pictures, side = QWidget(), QWidget()
        side.setFixedWidth(278)
        column(pictures, self.preview, self.strip, self.player, self.notes).addStretch(1)
        use = labelled("Use it as", self.kind_box)
        self._side = column(side, use, self._material, self.original, self.facts, self.options)
        self._side.addStretch(0)
        self._side.setContentsMargins(8, 0, 0, 0)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        self.ok_button = buttons.button(QDialogButtonBox.StandardButton.Ok)
        dialog_column(self, row(pictures, side), buttons)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        for ended in (self.accepted, self.rejected):  # `finished` waits for whatever accepting starts
            ended.connect(self._stop)
        studio.document.refused.connect(self._note)
        self.kind_box.activated.connect(self._start)
        self.material_box.activated.connect(self._read)
        self._start()

    @property
    def kind(self) -> str:
        return self._kinds[self.kind_box.currentIndex()]

    def _start(self) -> None:
        self._changes = {}
        self._is_complete = False
        self._ramp_boxes: list[ComboBox] = []
        self._material.setVisible(self.kind == "texture")
        self.original.hide()
        self.strip.setToolTip("As in the file; as raw tones; each frame in this theme" if self.kind == "sprite" else "")
        self.ok_button.setText("Apply" if self._linked else "Match" if self.kind == "reference" else "Import")
        self.preview.show_text("Reading…")
        self._show_options(QWidget())
        self._read()

    def _change(self, keys: Keys, value: object) -> None:
        self._changes[keys] = value
        self._read()

    def _reading(self, kind: str, material: str, changes: dict[Keys, object]) -> ImportResult:
        if kind == "sprite":  # here, so that having no free slot is reported like any other failed reading
            self._sprite = self._linked[1] if self._linked else free_sprite(self._before)
        return read_import(
            self._before,
            self._path,
            kind,
            self._studio.document.linker,
            material=material,
            sprite=self._sprite,
            changes=changes,
            is_linked=bool(self._linked),
        )

    def _read(self) -> None:
        self.ok_button.setEnabled(False)
        self.notes.clear()
        self._latest.cancel()
        material = MATERIALS[self.material_box.currentIndex()]
        self._latest = self._worker.submit(self._reading, self.kind, material, dict(self._changes))
        when_done(self._latest, self, self._take)

    def _note(self, text: str) -> None:
        self.notes.setText(text)

    def _take(self, work: "Future[ImportResult]") -> None:
        if work is not self._latest:
            return
        try:
            self.reading = work.result()
        except TonewrightError as error:
            self.reading = None
            self.preview.show_text(str(error))
        self.ok_button.setEnabled(self.reading is not None)
        self.facts.setText(summary(self.reading.found, names_settings=False).partition("\n")[2] if self.reading else "")
        self._show_strip(strip_of(self.reading, self._studio.colouring) if self.reading else None)
        self.player.play(sprite_of(self.reading), self._studio.colouring)
        if self.reading and self.kind == "reference" and self.reading.original is not None:
            self._show_match(self.reading, self.reading.original)
        elif self.reading:
            self.preview.show_project(framed(self.reading))
        if not self._is_complete:  # a failed reading still gets the options that may put it right
            self._is_complete = self.reading is not None
            self._show_options(self._new_options())
        for box, ramp in zip(self._ramp_boxes, self._ramps() if self._ramp_boxes else (), strict=True):
            box.setCurrentIndex(self._before.ramp_names.index(ramp))

    def _show_match(self, reading: ImportResult, screenshot: Bytes) -> None:
        """A match that fits only tones is made later, so then the picture has the large preview."""
        if not reading.is_matched:
            self.preview.thumbnails.cancel()
            self.preview.show_pixels(screenshot)
            return
        self.preview.show_project(reading.project)
        self.original.show_pixels(screenshot)
        self.original.show()
        self.facts.setText("On the left is your scene in this look. The Match panel can crop it and correct colours.")

    def _show_strip(self, pixels: Bytes | None) -> None:
        self.strip.setVisible(pixels is not None)
        if pixels is not None:
            image = to_image(pixels)
            zoom = max(min(PREVIEW.width() // image.width(), _STRIP_HEIGHT // image.height(), 30), 1)
            self.strip.setPixmap(QPixmap.fromImage(image.scaled(image.size() * zoom)))

    def _option_keys(self) -> list[Keys]:
        if self.kind == "sprite" and self._sprite:
            has_tags = self.reading and self.reading.found["tags"]
            is_sheet = self.reading.has_own_frames if self.reading else self._path.suffix.lower() in SPRITE_SUFFIXES
            unused = [] if has_tags else ["tag"]
            if is_sheet:
                unused += ["columns", "rows", "row"]
            indexing = [spec.keys for spec in children(("sprites", self._sprite, "indexing"))]
            looks = [("sprites", self._sprite, name) for name in ("colours", "outline")]
            return [*looks, *(keys for keys in indexing if keys[-1] not in unused)]
        if self.kind == "heightmap":
            return self._heightmap_keys()
        return []

    def _heightmap_keys(self) -> list[Keys]:
        keys = [spec.keys for spec in children(("terrain", "heights"))]
        is_raw = self._path.suffix.lower() in RAW_SUFFIXES
        if is_raw or (self.reading and self.reading.found["encoding"] is None):  # no colours to pack heights in
            keys.remove(("terrain", "heights", "encoding"))
        if is_raw:
            keys = [spec.keys for spec in children(("terrain", "raw"))] + keys
        if self.reading:
            keys += [("terrain", name) for name in ("shape", "cells", "levels")]
            if self.reading.found["width"] != self.reading.found["height"]:
                keys.append(("terrain", "fit"))
        return keys

    def _new_options(self) -> QWidget:
        if self.kind == "map" and self.reading:
            table = TileTable(self.reading.project.terrain)
            table.corrected.connect(partial(self._change, ("terrain", "map_materials")))
            return table
        keys = self._option_keys()
        if self.reading:
            project = self.reading.project
        else:
            slot = {("sprites", self._sprite): UNSET} if self._sprite not in ("", *self._before.sprites) else {}
            project = with_values(self._before, slot | self._changes)
        tags = {each: self.reading.found["tags"] for each in keys if self.reading and each[-1] == "tag"}
        form = DraftForm({each: value_at(project, each) for each in keys}, tags)
        form.edited.connect(self._change)
        if self.kind == "sprite" and self.reading:
            self._add_ramp_boxes(form)
        return form

    def _ramps(self) -> tuple[str, str]:
        project = self.reading.project if self.reading else self._before
        return project.sprites.get(self._sprite, UNSET).ramps or built_in_sprite(self._sprite).ramps

    def _add_ramp_boxes(self, form: DraftForm) -> None:
        def choose() -> None:
            self._change(("sprites", self._sprite, "ramps"), [names[box.currentIndex()] for box in self._ramp_boxes])

        names = self._before.ramp_names
        self._ramp_boxes = [ComboBox(), ComboBox()]
        for box in self._ramp_boxes:
            box.addItems([ramp_label(name) for name in names])
            box.activated.connect(choose)
        form.add("ramps", labelled("Ramps", row(*self._ramp_boxes, stretch=None)))

    def _show_options(self, options: QWidget) -> None:
        self._side.replaceWidget(self.options, options)
        self._side.setStretchFactor(options, isinstance(options, TileTable))
        self.options.hide()
        self.options.deleteLater()
        self.options = options

    def _stop(self) -> None:
        self._latest = Future()
        self._worker.shutdown(wait=False, cancel_futures=True)
        self.preview.thumbnails.cancel()
        self.preview.thumbnails.deleteLater()
        self.original.thumbnails.deleteLater()
