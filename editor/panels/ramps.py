"""The Theme panel: every ramp as swatches, edited in place."""

import numpy as np
from qtpy.QtCore import QPoint, Qt
from qtpy.QtGui import QColor
from qtpy.QtWidgets import QMenu, QWidget

from tonewright.editor.dialogs import ask_name, reporting
from tonewright.editor.studio import Studio
from tonewright.editor.widgets.colour.picking import own_palette, pick_colour
from tonewright.editor.widgets.colour.ramp_controls import RampControls, ramp_keys, ramp_label, ramp_steps
from tonewright.editor.widgets.colour.ramp_strip import RampStrip, RampStrips
from tonewright.editor.widgets.colour.theme_box import ThemeBox, theme_label
from tonewright.editor.widgets.forms.fields import Binding, NumberField
from tonewright.editor.widgets.images import to_colour
from tonewright.editor.widgets.layout import Fold, column, hint, name_controls, panel_column, row, tool_button
from tonewright.projects.edits import value_at, without
from tonewright.projects.ramp_edits import with_ramp_added
from tonewright.projects.schema import ANY_KEY, Keys, children
from tonewright.projects.settings.theme import BUILT_IN_THEMES, MAX_STEPS
from tonewright.projects.theme_edits import with_theme_copy, with_theme_renamed, without_theme

_THEME: Keys = ("themes", ANY_KEY)
_OF_COLOUR = ("hue_drift", "seed_shift", "cool_earth", "model_grade")


class RampsPanel(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio, self._document = studio, studio.document
        self.ramp_name, self.step = "ground", 2
        self._shown: object = None
        self._helps = {spec.keys[-1]: spec.help for spec in children((*_THEME, "ramps"))}
        self._strips = RampStrips()
        self._strips.selected.connect(self.select)
        self._strips.picked.connect(lambda: self.pick_step())
        self._strips.menu_wanted.connect(self._show_menu)

        self.controls = controls = RampControls(studio, lambda: self.ramp_name)
        self.fields = controls.fields
        controls.renamed.connect(lambda name: self.select(name, self.step))
        self.add_button = tool_button("plus", "Add a ramp of your own, starting from this one", self._add, "New ramp…")
        self.lock_button = tool_button("lock-outline", "Keep this step whatever the seed", self.toggle_lock, "Lock")
        self.lock_button.setCheckable(True)
        self.pick_button = tool_button("eyedropper", "Pick this step's colour by hand", self.pick_step, "Pick…")
        self._caption = hint("")
        self.rename_button = tool_button("pencil-outline", "Rename this theme", self.rename)
        self.remove_button = tool_button("delete-outline", "Delete this theme, or reset a built-in one", self.remove)
        self.copy_button = tool_button("content-duplicate", "Duplicate this theme under a new name", self.duplicate)

        names = [spec.keys[-1] for spec in children(_THEME) if spec.kind == "float"]
        weather = QWidget()
        column(weather, *(self._theme_field(name) for name in names if name not in _OF_COLOUR))
        panel_column(
            self,
            row(ThemeBox(studio), self.copy_button, self.rename_button, self.remove_button),
            self._strips,
            row(QWidget(), self.add_button, controls.rename_button, controls.remove_button),
            row(self._caption, self.pick_button, self.lock_button),
            controls,
            *map(self._theme_field, _OF_COLOUR),
            Fold("Climate", weather, is_open=False),
        )
        name_controls(
            {
                "duplicate theme": self.copy_button,
                "add ramp": self.add_button,
                f"themes.{ANY_KEY}.ramps.ground.locked": self.lock_button,
            }
        )
        self._document.changed.connect(self._refresh)
        self._refresh()

    @property
    def strips(self) -> dict[str, RampStrip]:
        return self._strips.by_name

    def _theme_field(self, name: str) -> NumberField:
        studio = self._studio
        return NumberField(Binding(studio, (*_THEME, name), lambda: ("themes", studio.project.theme_name, name)))

    def select(self, ramp: str, step: int) -> None:
        self.ramp_name, self.step = ramp, step
        self._refresh()

    def _refresh(self) -> None:
        project, ramp = self._studio.project, self.controls.ramp
        self.ramp_name, self.step = self.controls.keys[-1], min(self.step, ramp.steps - 1)
        self.rename_button.setEnabled(project.theme_name not in BUILT_IN_THEMES)
        self.lock_button.setChecked(self.step in ramp.locked)
        fitted = None if own_palette(self._studio) is None else self._studio.colouring
        showing = (project.active_theme, project.ramps, project.seed, self.ramp_name, self.step, fitted)
        if self._shown == showing:
            return
        self._shown = showing
        self._strips.list_names(project.ramp_names)
        for name, steps in ramp_steps(project).items():
            strip = self.strips[name]
            tones = np.arange(MAX_STEPS - len(steps), MAX_STEPS, dtype=float)
            strip.set_label(ramp_label(name), self._helps.get(name, f"{name} is yours, and the same in every theme."))
            strip.colours = [to_colour(colour) for colour in (fitted.tone(name, tones) if fitted else steps)]
            strip.locked = set(value_at(project, ramp_keys(project, name)).locked)
            strip.step = self.step if name == self.ramp_name else None
            strip.update()
        self._strips.fit_labels()
        self._caption.setText(f"Step {self.step + 1}  {self._colour().name()}")
        self.controls.refresh()

    def _colour(self) -> QColor:
        return self.strips[self.ramp_name].colours[self.step]

    def toggle_lock(self) -> None:
        keys = (*self.controls.keys, "locked", str(self.step))
        if self.step in self.controls.ramp.locked:
            self._document.apply(without(self._studio.project, keys), "Unlock step")
        else:
            self._document.edit({keys: self._colour().name()}, "Lock step")

    def pick_step(self) -> None:
        keys = (*self.controls.keys, "locked", str(self.step))
        pick_colour(
            self._studio,
            self.strips[self.ramp_name],
            self._colour(),
            lambda colour, gesture: self._document.edit({keys: colour}, "Pick step", gesture),
        )

    def _add(self) -> None:
        if name := ask_name(self, "New ramp", f"{ramp_label(self.ramp_name)} copy"):
            with reporting(self, "Cannot add the ramp"):
                self._document.apply(with_ramp_added(self._studio.project, name, self.controls.ramp), "New ramp")
                self.select(name, self.step)

    def _show_menu(self, position: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Pick colour…", self.pick_step)
        menu.addAction("Unlock step" if self.step in self.controls.ramp.locked else "Lock step", self.toggle_lock)
        if self.ramp_name in self._studio.project.ramps:
            menu.addAction("Rename ramp…", self.controls.rename_button.click)
            menu.addAction("Delete ramp", self.controls.remove_button.click)
        else:
            menu.addAction("Reset ramp", self._reset_ramp)
        menu.popup(position)

    def _reset_ramp(self) -> None:
        self._document.apply(without(self._studio.project, self.controls.keys), "Reset ramp")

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
