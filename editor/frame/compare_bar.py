"""The bar that appears over a comparison."""

import json

from qtpy.QtGui import QAction
from qtpy.QtWidgets import QLineEdit, QToolBar

from tonewright.editor.dialogs import reporting
from tonewright.editor.storage.files import ask_for_file
from tonewright.editor.studio import Studio
from tonewright.editor.widgets.forms.fields import Binding, NumberField
from tonewright.editor.widgets.layout import ComboBox, hint, plain_label, row, tool_button
from tonewright.exchange.contact_sheet import contact_sheet
from tonewright.exchange.picture import WRITABLE_PICTURES, picture_format
from tonewright.exchange.saving import save_picture
from tonewright.projects.comparison import split_values, spread, with_comparison
from tonewright.projects.errors import TonewrightError
from tonewright.projects.schema import ANY_KEY, all_settings, describe
from tonewright.projects.settings.theme import BUILT_IN_THEMES

_OWN_THEMES = "own themes"
_FAVOURITES = {
    "theme.preset": "All themes",
    _OWN_THEMES: "My themes",
    "seed": "Seeds",
    "light.hour": "Hours",
    "light.bands.count": "Band counts",
}


class CompareBar(QToolBar):
    def __init__(self, studio: Studio, actions: dict[str, QAction]) -> None:
        super().__init__("Comparison", movable=False)
        self.setObjectName("comparison")
        self.toggleViewAction().setVisible(False)
        self._studio = studio
        self.setting = ComboBox(24)
        self.setting.setMaxVisibleItems(24)
        self.setting.setToolTip(describe(("compare", "vary")).help)
        for path, label in _FAVOURITES.items():
            self.setting.addItem(label, path)
        self.setting.insertSeparator(len(_FAVOURITES))
        for spec in all_settings():
            is_simple = (
                ANY_KEY not in spec.keys
                and spec.kind != "other"
                and spec.keys[0] not in ("compare", "output", "export")
            )
            if is_simple and spec.path not in (*_FAVOURITES, "time.moment"):
                section = spec.keys[:-1]
                self.setting.addItem(f"{describe(section).label}: {spec.label}" if section else spec.label, spec.path)
        self.values = QLineEdit()
        self.values.setToolTip("Values between commas, or setting=values for any setting by name.")
        scale = NumberField(Binding(studio, ("compare", "scale")))
        scale.zero_text = "Auto"
        scale.setFixedWidth(130)
        self.export_button = tool_button(
            "camera-outline", "Save these tiles as a picture", self.export, "Export sheet…"
        )
        tiles = row(plain_label(" Compare "), self.setting, self.values, scale, self.export_button, stretch=2)
        self.pin_button = tool_button(
            "pin-outline", "Make the live state the new A", actions["pin"].trigger, "Pin again"
        )
        self.swap_button = tool_button("swap-horizontal", "Go back to A, and pin B", studio.comparing.swap, "Swap")
        advice = hint(" Edit as usual: A keeps the pinned state. Drag the divider to wipe.")
        self._tiles = self.addWidget(tiles)
        self._wipe = self.addWidget(row(advice, self.pin_button, self.swap_button))
        self.setting.activated.connect(self._choose)
        self.values.editingFinished.connect(self._enter)
        studio.document.changed.connect(self.refresh)
        studio.comparing.changed.connect(self.refresh)

    def refresh(self) -> None:
        comparing, project = self._studio.comparing, self._studio.project
        self.setVisible(comparing.is_tiled or comparing.is_wiping)
        self._tiles.setVisible(comparing.is_tiled)
        self._wipe.setVisible(comparing.is_wiping)
        if comparing.is_tiled:
            if self.setting.findData(project.compare.vary) < 0:
                self.setting.addItem(project.compare.vary, project.compare.vary)
            self.setting.setCurrentIndex(self.setting.findData(project.compare.vary))
            try:
                values = project.compare.values or spread(project, project.compare.vary)
            except TonewrightError:
                values = ()
            has_commas = any("," in value and not value.startswith("[") for value in values)
            self.values.setText(json.dumps(values, ensure_ascii=False)[1:-1] if has_commas else ", ".join(values))

    def _compare(self, path: str, values: list[str]) -> None:
        with reporting(self, "Cannot compare"):
            self._studio.document.apply(with_comparison(self._studio.project, path, values), "Comparison")
            self.refresh()

    def _choose(self, index: int) -> None:
        path = self.setting.itemData(index)
        project = self._studio.project
        if path != _OWN_THEMES:
            self._compare(path, [])
        elif own := [name for name in project.themes if name not in BUILT_IN_THEMES]:
            self._compare("theme.preset", own)
        else:
            self._studio.announced.emit("This project has no themes of its own. Duplicate one in the Theme panel.")
            self.refresh()

    def _enter(self) -> None:
        if self.values.isModified():
            self.values.setModified(False)
            path, _, values = self.values.text().rpartition("=")
            self._compare(path or self._studio.project.compare.vary, split_values(values))
        self.values.clearFocus()

    def export(self) -> None:
        studio = self._studio
        start = studio.preferences.folder / f"{studio.document.name} compared.png"
        if path := ask_for_file(self, "Export sheet", start, WRITABLE_PICTURES, ".png"):
            with reporting(self, "Cannot export"):
                picture_format(path)
                with studio.viewport.renderer() as renderer:
                    sheet = contact_sheet(studio.project, studio.viewport.shot(), renderer.image)
                    renderer.forget()
                with studio.document.protecting_project_file():
                    save_picture(sheet, path, studio.project, studio.document.linker, studio.playback.time)
                studio.announced.emit(f"Exported {path}")
