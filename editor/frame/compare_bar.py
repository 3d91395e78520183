"""The bar that appears over a comparison."""

import json
from collections.abc import Sequence
from functools import partial

from qtpy.QtGui import QAction
from qtpy.QtWidgets import QLineEdit, QToolBar

from tonewright.editor.dialogs import reporting
from tonewright.editor.storage.choosing import ask_for_file
from tonewright.editor.studio import Studio
from tonewright.editor.widgets.forms.fields import Binding, NumberField
from tonewright.editor.widgets.layout import ComboBox, Segments, hint, name_controls, plain_label, row, tool_button
from tonewright.exchange.contact_sheet import contact_sheet
from tonewright.exchange.picture import WRITABLE_PICTURES, picture_format
from tonewright.exchange.saving import save_picture
from tonewright.projects.comparison import PRESET, VARIANT, split_values, spread, with_comparison
from tonewright.projects.errors import TonewrightError
from tonewright.projects.schema import ANY_KEY, all_settings, describe
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.theme import BUILT_IN_THEMES

_OWN_THEMES = "own themes"
_FAVOURITES = {
    VARIANT: "Variants",
    PRESET: "Presets",
    "theme.preset": "All themes",
    _OWN_THEMES: "My themes",
    "seed": "Seeds",
    "light.hour": "Hours",
    "light.bands.count": "Band counts",
}


class _Axis:
    """What is varied one way, and its values."""

    def __init__(self, has_none: bool) -> None:
        self.setting, self.values = ComboBox(14), QLineEdit()
        self.setting.setMaxVisibleItems(24)
        self.setting.view().setMinimumWidth(260)
        self.setting.setToolTip(describe(("compare", "rows" if has_none else "vary")).help)
        self.values.setToolTip("Values between commas, or setting=values for any setting by name.")
        for path, label in (({"": "Nothing"} if has_none else {}) | _FAVOURITES).items():
            self.setting.addItem(label, path)
        self.setting.insertSeparator(self.setting.count())
        for spec in all_settings():
            is_simple = (
                ANY_KEY not in spec.keys
                and spec.kind != "other"
                and spec.keys[0] not in ("compare", "output", "export")
            )
            if is_simple and spec.path not in (*_FAVOURITES, "time.moment"):
                section = spec.keys[:-1]
                self.setting.addItem(f"{describe(section).label}: {spec.label}" if section else spec.label, spec.path)

    def show(self, project: Project, path: str, values: tuple[str, ...]) -> None:
        if self.setting.findData(path) < 0:
            self.setting.addItem(path, path)
        self.setting.setCurrentIndex(self.setting.findData(path))
        self.values.setVisible(bool(path))
        try:
            values = values or (spread(project, path) if path else ())
        except TonewrightError:
            values = ()
        has_commas = any("," in value and not value.startswith("[") for value in values)
        self.values.setText(json.dumps(values, ensure_ascii=False)[1:-1] if has_commas else ", ".join(values))
        self.values.setCursorPosition(0)


class CompareBar(QToolBar):
    def __init__(self, studio: Studio, actions: dict[str, QAction]) -> None:
        super().__init__("Comparison", movable=False)
        self.setObjectName("comparison")
        self.toggleViewAction().setVisible(False)
        self._studio, self.columns, self.rows = studio, _Axis(has_none=False), _Axis(has_none=True)
        self.setting, self.values = self.columns.setting, self.columns.values
        self.fit = Segments(
            ("Whole view", "Each tile shows all of the view, resized."),
            ("True pixels", describe(("compare", "true_pixels")).help),
        )
        scale = NumberField(Binding(studio, ("compare", "scale")))
        scale.zero_text = "Auto"
        scale.setFixedWidth(130)
        self._scale = scale
        self.export_button = tool_button(
            "camera-outline", "Save these tiles as one picture", self.export, "Save tiles…"
        )
        first, second = (
            (plain_label(text), axis.setting, axis.values)
            for text, axis in ((" Compare ", self.columns), (" against ", self.rows))
        )
        tiles = row(*first, *second, self.fit, scale, self.export_button, stretch=2)
        self.pin_button = tool_button(
            "pin-outline", "Make the live state the new A", actions["pin"].trigger, "Pin again"
        )
        self.swap_button = tool_button("swap-horizontal", "Go back to A, and pin B", studio.comparing.swap, "Swap")
        advice = hint(" Edit as usual: A keeps the pinned state. Drag the divider to wipe.")
        advice.setWordWrap(False)
        self._tiles = self.addWidget(tiles)
        self._wipe = self.addWidget(row(advice, self.pin_button, self.swap_button))
        name_controls(
            {
                "compare.vary": self.setting,
                "compare.values": self.values,
                "compare.rows": self.rows.setting,
                "compare.row_values": self.rows.values,
                "compare.true_pixels": self.fit,
            }
        )
        for axis in (self.columns, self.rows):
            axis.setting.activated.connect(partial(self._choose, axis))
            axis.values.editingFinished.connect(partial(self._enter, axis))
        self.fit.chosen.connect(self._choose_fit)
        studio.document.changed.connect(self.refresh)
        studio.comparing.changed.connect(self.refresh)

    def refresh(self) -> None:
        comparing, project = self._studio.comparing, self._studio.project
        self._tiles.setVisible(comparing.is_tiled)
        self._wipe.setVisible(comparing.is_wiping)
        if comparing.is_tiled:
            compare = project.compare
            self.columns.show(project, compare.vary, compare.values)
            self.rows.show(project, compare.rows, compare.row_values)
            self.fit.show_choice(is_cropped := bool(compare.true_pixels or compare.scale))
            self._scale.setVisible(is_cropped)
        self.setVisible(comparing.is_tiled or comparing.is_wiping)  # last, since each change of height redraws the view

    def _choose_fit(self, index: int) -> None:
        self._studio.document.edit({"compare.true_pixels": bool(index), "compare.scale": 0}, "Comparison")

    def _compare(self, axis: _Axis, path: str, values: Sequence[str]) -> None:
        project = self._studio.project
        columns, rows = (
            (project.compare.vary, project.compare.values),
            (project.compare.rows, project.compare.row_values),
        )
        if axis is self.columns and path == rows[0]:
            rows = "", ()
        with reporting(self, "Cannot compare"):
            chosen = (path, values, *rows) if axis is self.columns else (*columns, path, values)
            self._studio.document.apply(with_comparison(project, *chosen), "Comparison")
        self.refresh()

    def _choose(self, axis: _Axis, index: int) -> None:
        path = axis.setting.itemData(index)
        project = self._studio.project
        if path != _OWN_THEMES:
            self._compare(axis, path, [])
        elif own := [name for name in project.themes if name not in BUILT_IN_THEMES]:
            self._compare(axis, "theme.preset", own)
        else:
            self._studio.announced.emit("This project has no themes of its own. Duplicate one in the Theme panel.")
            self.refresh()

    def _enter(self, axis: _Axis) -> None:
        if axis.values.isModified():
            axis.values.setModified(False)
            path, _, values = axis.values.text().rpartition("=")
            self._compare(axis, path or axis.setting.currentData(), split_values(values))
        axis.values.clearFocus()

    def export(self) -> None:
        studio = self._studio
        start = studio.preferences.folder / f"{studio.document.name} compared.png"
        if path := ask_for_file(self, "Export sheet", start, WRITABLE_PICTURES, ".png"):
            with reporting(self, "Cannot export"):
                picture_format(path)
                with studio.viewport.renderer() as renderer:
                    sheet = contact_sheet(studio.comparing.compared, studio.viewport.filling_shot(), renderer.image)
                    renderer.forget()
                with studio.document.protecting_project_file():
                    save_picture(sheet, path, studio.comparing.compared, studio.document.linker, studio.playback.time)
                studio.announced.emit(f"Exported {path}")
