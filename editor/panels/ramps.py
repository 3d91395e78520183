"""The Theme panel: every ramp as swatches, edited in place."""

from functools import partial

import numpy as np
from qtpy.QtCore import QPoint, Qt
from qtpy.QtGui import QColor
from qtpy.QtWidgets import QColorDialog, QMenu, QWidget, QWidgetAction

from tonewright.editor.dialogs import ask_name, reporting
from tonewright.editor.studio import Studio
from tonewright.editor.widgets.colour.palette_grid import PaletteGrid
from tonewright.editor.widgets.colour.ramp_strip import RampStrip
from tonewright.editor.widgets.colour.theme_box import ThemeBox, theme_label
from tonewright.editor.widgets.forms.fields import Binding, NumberField
from tonewright.editor.widgets.images import to_colour
from tonewright.editor.widgets.layout import Fold, column, hint, panel_column, row, tool_button
from tonewright.projects.edits import without
from tonewright.projects.schema import ANY_KEY, Keys, children
from tonewright.projects.settings.theme import BUILT_IN_THEMES, MAX_STEPS, Ramp
from tonewright.projects.theme_edits import with_theme_copy, with_theme_renamed, without_theme
from tonewright.world.arrays import Bytes
from tonewright.world.colour.colouring import Colouring
from tonewright.world.colour.ramps import theme_ramps
from tonewright.world.colour.spaces import to_bytes, to_hex

_THEME: Keys = ("themes", ANY_KEY)


class RampsPanel(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio, self._document = studio, studio.document
        self.ramp_name, self.step = "ground", 2
        self._shown: object = None
        self.strips = {spec.keys[-1]: RampStrip(spec.label, spec.help) for spec in children((*_THEME, "ramps"))}
        for name, strip in self.strips.items():
            strip.selected.connect(partial(self.select, name))
            strip.picked.connect(self.pick_step)
            strip.menu_wanted.connect(self._show_menu)
        swatches = QWidget()
        column(swatches, *self.strips.values()).setSpacing(2)

        self.fields = {name: self._ramp_field(name) for name in ("hue", "saturation", "dark", "light", "steps")}
        self.lock_button = tool_button("lock-outline", "Keep this step whatever the seed", self.toggle_lock, "Lock")
        self.lock_button.setCheckable(True)
        self.pick_button = tool_button("eyedropper", "Pick this step's colour by hand", self.pick_step, "Pick…")
        self._caption = hint("")
        self.rename_button = tool_button("pencil-outline", "Rename this theme", self.rename)
        self.remove_button = tool_button("delete-outline", "Delete this theme, or reset a built-in one", self.remove)
        self.copy_button = tool_button("content-duplicate", "Duplicate this theme under a new name", self.duplicate)

        settings = [self._theme_field(spec.keys[-1]) for spec in children(_THEME) if spec.kind == "float"]
        weather = QWidget()
        column(weather, *settings[2:])
        panel_column(
            self,
            row(ThemeBox(studio), self.copy_button, self.rename_button, self.remove_button),
            swatches,
            row(self._caption, self.pick_button, self.lock_button),
            row(self.fields["hue"], self.fields["saturation"], stretch=None),
            row(self.fields["dark"], self.fields["light"], stretch=None),
            self.fields["steps"],
            *settings[:2],
            Fold("Weather", weather, is_open=False),
        )
        self._document.changed.connect(self._refresh)
        self._refresh()

    @property
    def _ramp_keys(self) -> Keys:
        return ("themes", self._studio.project.theme_name, "ramps", self.ramp_name)

    @property
    def _ramp(self) -> Ramp:
        ramp: Ramp = getattr(self._studio.project.active_theme.ramps, self.ramp_name)
        return ramp

    @property
    def _fitted(self) -> Colouring | None:
        """The ramps as fitted to the user's own palette, if there is one."""
        look = self._studio.project.look
        return self._studio.colouring if look.traits.has_palette and look.pixel.palette else None

    def _ramp_field(self, name: str) -> NumberField:
        return NumberField(Binding(self._studio, (*_THEME, "ramps", "ground", name), lambda: (*self._ramp_keys, name)))

    def _theme_field(self, name: str) -> NumberField:
        studio = self._studio
        return NumberField(Binding(studio, (*_THEME, name), lambda: ("themes", studio.project.theme_name, name)))

    def select(self, ramp: str, step: int) -> None:
        self.ramp_name, self.step = ramp, step
        for field in self.fields.values():
            field.binding.check()
        self._refresh()

    def _refresh(self) -> None:
        project, ramp = self._studio.project, self._ramp
        self.step = min(self.step, ramp.steps - 1)
        self.rename_button.setEnabled(project.theme_name not in BUILT_IN_THEMES)
        self.lock_button.setChecked(self.step in ramp.locked)
        if self._shown == (showing := (project.active_theme, project.seed, self.ramp_name, self.step, self._fitted)):
            return
        self._shown = showing
        for name, colours in theme_ramps(project.active_theme, project.seed).items():
            strip = self.strips[name]
            tones = np.arange(MAX_STEPS - len(colours), MAX_STEPS, dtype=float)
            codes = self._fitted.tone(name, tones) if self._fitted else to_bytes(colours)
            strip.colours = [to_colour(colour) for colour in codes]
            strip.locked = set(getattr(project.active_theme.ramps, name).locked)
            strip.step = self.step if name == self.ramp_name else None
            strip.update()
        self._caption.setText(f"{self.ramp_name.capitalize()} {self.step + 1}  {self._colour().name()}")
        hue, saturation = ramp.hue / 360, ramp.saturation
        lightness = [QColor.fromHslF(hue, saturation, level) for level in (0, 0.5, 1)]
        self.fields["hue"].track = [QColor.fromHslF(turn / 6, 0.5, 0.5) for turn in range(7)]
        self.fields["saturation"].track = [QColor.fromHslF(hue, level, 0.5) for level in (0, 1)]
        self.fields["dark"].track = self.fields["light"].track = lightness
        self.update()

    def _colour(self) -> QColor:
        return self.strips[self.ramp_name].colours[self.step]

    def toggle_lock(self) -> None:
        keys = (*self._ramp_keys, "locked", str(self.step))
        if self.step in self._ramp.locked:
            self._document.apply(without(self._studio.project, keys), "Unlock step")
        else:
            self._document.edit({keys: self._colour().name()}, "Lock step")

    def pick_step(self) -> None:
        """The scene follows the dialog, and goes back if it is cancelled."""
        before = self._studio.project
        keys = (*self._ramp_keys, "locked", str(self.step))
        gesture = object()
        if self._fitted and self._fitted.palette is not None:
            self._pick_from(self._fitted.palette, keys)
            return
        dialog = QColorDialog(self._colour(), self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for signal in (dialog.currentColorChanged, dialog.colorSelected):
            signal.connect(lambda colour: self._document.edit({keys: colour.name()}, "Pick step", gesture))
        dialog.rejected.connect(lambda: self._document.apply(before, "Pick step", gesture))
        dialog.open()

    def _pick_from(self, palette: Bytes, keys: Keys) -> None:
        grid = PaletteGrid()
        grid.show_palette(palette, np.zeros(len(palette)))
        grid.setFixedWidth(240)
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        entry = QWidgetAction(menu)
        entry.setDefaultWidget(grid)
        menu.addAction(entry)
        grid.clicked.connect(lambda index: self._document.edit({keys: to_hex(palette[index])}, "Pick step"))
        grid.clicked.connect(menu.close)
        strip = self.strips[self.ramp_name]
        menu.popup(strip.mapToGlobal(strip.swatch(0).bottomLeft()))

    def _show_menu(self, position: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Pick colour…", self.pick_step)
        menu.addAction("Unlock step" if self.step in self._ramp.locked else "Lock step", self.toggle_lock)
        menu.addAction("Reset ramp", self._reset_ramp)
        menu.popup(position)

    def _reset_ramp(self) -> None:
        self._document.apply(without(self._studio.project, self._ramp_keys), "Reset ramp")

    def duplicate(self) -> None:
        project = self._studio.project
        if name := ask_name(self, "Duplicate theme", f"{theme_label(project.theme_name)} copy"):
            with reporting(self, "Cannot duplicate"):
                self._document.apply(with_theme_copy(project, project.theme_name, name), "Duplicate theme")

    def rename(self) -> None:
        project = self._studio.project
        if name := ask_name(self, "Rename theme", project.theme_name):
            with reporting(self, "Cannot rename"):
                self._document.apply(with_theme_renamed(project, project.theme_name, name), "Rename theme")

    def remove(self) -> None:
        name = self._studio.project.theme_name
        label = "Reset theme" if name in BUILT_IN_THEMES else "Delete theme"
        self._document.apply(without_theme(self._studio.project, name), label)
