"""The list of placed things."""

from functools import partial

from qtpy.QtCore import Qt
from qtpy.QtGui import QColor
from qtpy.QtWidgets import QColorDialog, QListWidget, QWidget

from tonewright.editor.studio import Studio
from tonewright.editor.tools.choices import choice_of, split_choice
from tonewright.editor.tools.things import delete_selected, duplicate_selected
from tonewright.editor.widgets.forms.form import field
from tonewright.editor.widgets.forms.number import NumberBar
from tonewright.editor.widgets.layout import ComboBox, check_box, column, fit_rows, hint, row, tool_button
from tonewright.editor.widgets.sprite_box import SpriteBox, choice_label
from tonewright.projects.schema import describe
from tonewright.projects.settings.life import RAMP_NAMES
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.things import Thing
from tonewright.world.land.grid import CELL


def _caption(project: Project, thing: Thing) -> str:
    label = choice_label(project, choice_of(thing.kind, thing.model))
    return f"{label}  {'on a path from' if thing.moves else 'at'} {thing.x:.1f}, {thing.z:.1f}"


class ThingList(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio, self._toolbox = studio, studio.toolbox
        self._listed: tuple[Thing, ...] = ()
        studio.presented.add(("things",))
        self.rows = QListWidget()
        self.sprite = SpriteBox(studio)
        self.rows.setUniformItemSizes(True)
        self.rows.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.places = {axis: NumberBar(axis.upper(), -1, 1, "m") for axis in "xz"}
        specs = {name: describe((name,), Thing) for name in ("size", "turn", "speed", "light", "lift", "outline")}
        self.numbers = {name: NumberBar(s.label, s.low or 0, s.high or 0, s.unit) for name, s in specs.items()}
        self.stop_button = tool_button("vector-polyline-remove", "Remove its path", self._stop)
        self.flip = check_box("Flip", "Face it the other way.")
        self.look_button = tool_button("crosshairs", "Centre the view on it", self._look)
        self.delete_button = tool_button("delete-outline", "Delete it (Delete)", lambda: delete_selected(self._toolbox))
        copy = tool_button("content-duplicate", "Duplicate it (Ctrl+D)", lambda: duplicate_selected(self._toolbox))
        self._chosen = QWidget()
        self._empty = hint("None yet. The Place tool puts one down.")
        buttons = row(self.sprite, self.flip, self.stop_button, self.look_button, copy, self.delete_button)
        self.ramp = ComboBox()
        self.ramp.addItems(["Its own colours", *(f"{name.capitalize()} ramp" for name in RAMP_NAMES)])
        self.ramp.setToolTip("A model keeps its colours, or takes one of the theme's ramps.")
        self.ink = check_box("Outline colour", "Pick one; without it, the outline darkens the model's own colour.")
        bars = list(self.numbers.values())
        self._model = QWidget()
        column(self._model, row(*bars[4:], stretch=None), row(self.ramp, self.ink))
        pairs = (row(*pair, stretch=None) for pair in (self.places.values(), bars[:2], bars[2:4]))
        column(self._chosen, buttons, *pairs, self._model)
        column(self, self._empty, field(studio, "show_things"), self.rows, self._chosen)

        self.rows.currentRowChanged.connect(self._choose)
        self.sprite.chosen.connect(self._change_kind)
        self.ramp.activated.connect(lambda index: self._edit("ramp", (None, *RAMP_NAMES)[index]))
        self.ink.clicked.connect(self._choose_ink)
        self.flip.clicked.connect(lambda flipped: self._edit("flipped", flipped))
        for axis, bar in (self.places | self.numbers).items():
            bar.asked.connect(partial(self._edit, axis))
        self._toolbox.selection_moved.connect(self.refresh)

    def _choose(self, index: int) -> None:
        self._toolbox.select(index if index >= 0 else None)
        if self._toolbox.tool != "path":
            self._toolbox.choose("select")

    def _edit(self, setting: str, value: object, gesture: object = None) -> None:
        self._studio.document.edit({f"things.{self._toolbox.selected}.{setting}": value}, "Change thing", gesture)

    def _change_kind(self, choice: str) -> None:
        keys = (f"things.{self._toolbox.selected}.{setting}" for setting in ("kind", "model"))
        self._studio.document.edit(dict(zip(keys, split_choice(choice), strict=True)), "Change thing")

    def _choose_ink(self, is_wanted: bool) -> None:
        colour = QColorDialog.getColor(QColor("#1a1420"), self, "Outline colour") if is_wanted else QColor()
        self._edit("outline_colour", colour.name() if colour.isValid() else None)
        self.refresh()

    def _stop(self) -> None:
        changes = {f"things.{self._toolbox.selected}.{setting}": () for setting in ("path", "times")}
        self._studio.document.edit(changes, "Remove path")

    def _look(self) -> None:
        if self._toolbox.selected is not None:
            thing = self._listed[self._toolbox.selected]
            self._studio.navigation.look_at(thing.x, thing.z)

    def refresh(self) -> None:
        project, index = self._studio.project, self._toolbox.selected
        things = project.things
        self.rows.blockSignals(True)
        if things != self._listed:
            self._listed = things
            self.rows.clear()
            self.rows.addItems([_caption(project, t) for t in things])
        self.rows.setCurrentRow(-1 if index is None else index)
        self.rows.blockSignals(False)
        fit_rows(self.rows, 6)
        self._empty.setVisible(not things)
        self._chosen.setVisible(index is not None)
        if index is not None:
            reach = project.terrain.cells // 2 * CELL
            thing = things[index]
            self.sprite.show_sprite(choice_of(thing.kind, thing.model), offers_props=True)
            self._model.setVisible(thing.kind == "model")
            self.ramp.setCurrentIndex((None, *RAMP_NAMES).index(thing.ramp))
            self.ink.setChecked(thing.outline_colour is not None)
            self.flip.setChecked(thing.flipped)
            self.flip.setVisible(thing.is_sprite and not thing.moves)
            self.stop_button.setVisible(thing.moves)
            self.numbers["turn"].setVisible(not thing.is_sprite)
            self.numbers["speed"].setVisible(thing.moves and not thing.times)
            for name, bar in self.numbers.items():
                bar.show_value(getattr(thing, name))
            for axis, bar in self.places.items():
                bar.set_range(bar.label, -reach, reach, "m")
                bar.show_value(getattr(things[index], axis))
