"""The Swatches panel: a pack's colours as ramps, changed for all its models or for the selected copies."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from qtpy.QtCore import QSize
from qtpy.QtGui import QColor, QShowEvent
from qtpy.QtWidgets import QWidget

from tonewright.editor.dialogs import ask_name, reporting, tooltip
from tonewright.editor.studio import Studio
from tonewright.editor.swatch_edits import UNCHANGED, SwatchTarget, pack_of
from tonewright.editor.widgets.colour.colour_bars import ColourBars
from tonewright.editor.widgets.colour.picking import ColourButton
from tonewright.editor.widgets.colour.ramp_controls import RampControls, ramp_icon, ramp_label, ramp_steps
from tonewright.editor.widgets.colour.swatch_strips import SwatchStrips
from tonewright.editor.widgets.forms.number import NumberBar
from tonewright.editor.widgets.layout import (
    ComboBox,
    Segments,
    check_box,
    column,
    hint,
    name_controls,
    panel_column,
    row,
    tool_button,
)
from tonewright.projects.ramp_edits import with_ramp_added
from tonewright.projects.schema import ANY_KEY
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.theme import OwnRamp
from tonewright.world.cache import Cache
from tonewright.world.scene.packs import PLAIN_PACK, swatches_of

_COLOURS = ("swatches", "exact")
_NO_MODELS = (
    "The colours of imported models are grouped into swatches, such as roof, plaster and timber, which you can "
    "change here. Drop a folder of models on the window to begin."
)


def _ramp_like(colour: QColor) -> OwnRamp:
    hue, saturation, lightness = max(colour.hslHueF(), 0) * 360, colour.hslSaturationF(), colour.lightnessF()
    dark, light = 0.35 * lightness, lightness + 0.25 * (1 - lightness)
    return OwnRamp(hue=round(hue), saturation=round(saturation, 2), dark=round(dark, 2), light=round(light, 2))


class SwatchesPanel(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio, self._document, self._toolbox = studio, studio.document, studio.toolbox
        self._cache = Cache()
        self.target = SwatchTarget("", "")
        self._wants_copies = False
        self._ramp = ""  # the chosen swatch's, if it was given one
        self._listed: object = None

        self.pack_box = ComboBox(6)
        self.pack_box.setAccessibleName("Pack")
        self.pack_box.setToolTip("The models of a pack share their swatches.")
        self.tool_button = tool_button(
            "eyedropper", "Click a model to pick its swatch (Z)", partial(self._toolbox.choose, "swatch")
        )
        self.colours = Segments(
            ("Swatches", "The pack's colours become a few ramps, which follow the theme."),
            ("Exact", "Keeps the files' exact colours, except in swatches that you change. They are still lit."),
        )
        self.scope = Segments(
            ("Whole pack", "Changes every model of the pack."),
            ("This copy", "Changes only what is selected. Shift+click with the Swatch tool adds more."),
        )
        self.strips = SwatchStrips(studio)
        self.caption = hint("")
        self.rename_button = tool_button("pencil-outline", "Rename this swatch", self._rename)
        self.reset_button = tool_button("restore", "Take back every change to this swatch", self._reset, "Reset")
        self.ramp_box = ComboBox(6)
        self.ramp_box.setIconSize(QSize(40, 14))
        self.ramp_box.setMaxVisibleItems(20)
        self.ramp_box.setAccessibleName("Ramp")
        self.ramp_box.setToolTip("A ramp grown from the swatch's colour, one of the theme's, or one of your own.")
        self.add_button = tool_button("plus", "Give it a new ramp of your own", self._add_ramp)
        self.controls = controls = RampControls(studio, lambda: self._ramp)
        self.colour_button = ColourButton(studio, "Colour", self._recolour)
        self.colour_button.setToolTip("Pick the colour that its ramp is grown from.")
        self.bars = ColourBars(self.colour_button)
        self.shares = {
            "outline": self._share("outline", "Multiplies its outlines and inner lines; 0 is none."),
            "dither": self._share("dither", "Multiplies the dither where one of its tones passes into the next."),
        }
        self.glows = check_box("Glows", "It gives off its own light, as a lit window or lava does.")
        self.drawn = check_box(
            "Draw the pack as pixel art", "Flat clusters, whole rims, inner lines, snow, and shade where things meet."
        )
        self._body, self._empty = QWidget(), hint(_NO_MODELS)
        column(
            self._body,
            row(self.tool_button, self.pack_box, self.colours, stretch=1),
            self.scope,
            self.strips,
            row(self.caption, self.rename_button, self.reset_button),
            row(self.ramp_box, self.add_button, controls.rename_button, controls.remove_button),
            self.bars,
            controls,
            row(row(*self.shares.values(), stretch=None), self.glows),
            self.drawn,
        )
        panel_column(self, self._empty, self._body)

        name_controls(
            {
                f"packs.{ANY_KEY}.swatches.{ANY_KEY}.{name}": control
                for name, control in (
                    {"colour": self.colour_button, "ramp": self.ramp_box, "glows": self.glows} | self.shares
                ).items()
            }
            | {"packs": self.pack_box, f"packs.{ANY_KEY}.colours": self.colours, f"packs.{ANY_KEY}.drawn": self.drawn}
        )
        self.pack_box.textActivated.connect(lambda pack: self._choose(pack, ""))
        self.colours.chosen.connect(lambda index: self._set_pack("colours", _COLOURS[index], "Pack colours"))
        self.drawn.clicked.connect(lambda is_on: self._set_pack("drawn", is_on, "Draw as pixel art"))
        self.glows.clicked.connect(self._set_glows)
        self.scope.chosen.connect(self._set_scope)
        self.strips.selected.connect(lambda name, _: self._choose(self.target.pack, name))
        self.strips.picked.connect(lambda: self.colour_button.click())
        self.ramp_box.activated.connect(self._give_ramp)
        self.bars.asked.connect(self._recolour)
        self._toolbox.swatch_picked.connect(self._follow_pick)
        self._toolbox.selection_moved.connect(self._follow_selection)
        self._document.changed.connect(self._refresh)

    def _share(self, setting: str, help: str) -> NumberBar:
        bar = NumberBar(setting.capitalize(), 0, 2, "×")
        bar.setToolTip(tooltip(help))
        bar.asked.connect(lambda value, gesture: self._change({setting: value}, f"Swatch {setting}", gesture))
        return bar

    def showEvent(self, _event: QShowEvent) -> None:
        self._follow_selection()

    def _choose(self, pack: str, name: str) -> None:
        self.target = SwatchTarget(pack, name)
        self._refresh()

    def _set_scope(self, index: int) -> None:
        self._wants_copies = bool(index)
        self._refresh()

    def _follow_selection(self) -> None:
        project, index = self._studio.project, self._toolbox.selected
        pack = None if index is None else pack_of(project, project.things[index])
        self._choose(pack or self.target.pack, self.target.name)

    def _follow_pick(self, pack: str, name: str) -> None:
        """A change to the pack would not show on a copy that has its own, so that copy is what gets changed."""
        index = self._toolbox.selected
        self._wants_copies |= index is not None and name in self._studio.project.things[index].swatches
        self._choose(pack, name)

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        project = self._studio.project
        packs = sorted({model.pack for model in project.models.values()}, key=str.lower)
        self._empty.setVisible(not packs)
        self._body.setVisible(bool(packs))
        if not packs:
            return
        pack = self.target.pack if self.target.pack in packs else packs[0]
        swatches, settings = swatches_of(project, pack, self._cache), project.packs.get(pack, PLAIN_PACK)
        copies = tuple(index for index in self._toolbox.selection if pack_of(project, project.things[index]) == pack)
        name = self.target.name if self.target.name in swatches.names else swatches.names[0]
        self.target = SwatchTarget(pack, name, copies if self._wants_copies else ())
        if packs != [*map(self.pack_box.itemText, range(self.pack_box.count()))]:
            self.pack_box.clear()
            self.pack_box.addItems(packs)
        self.pack_box.setCurrentIndex(packs.index(pack))
        self.colours.show_choice(_COLOURS.index(settings.colours))
        self.drawn.setChecked(settings.drawn)
        self.scope.show_choice(bool(self.target.copies))
        self.scope.buttons[1].setEnabled(bool(copies))
        self.scope.buttons[1].setText(f"These {len(copies)} copies" if len(copies) > 1 else "This copy")
        self.strips.show_swatches(swatches, self.target)
        self._show_swatch(project, is_on_one_ramp=bool(copies and project.things[copies[-1]].ramp))

    def _show_swatch(self, project: Project, is_on_one_ramp: bool) -> None:
        style, changes = self.target.style(project), self.target.changes(project)
        self._ramp = style.ramp or ""
        note = "This copy is all on one ramp; see the inspector." if is_on_one_ramp else ""
        self.caption.setText(note or f"{self.strips.share:.0%} of the pack's surface")
        self.reset_button.setEnabled(bool(changes))
        if self._listed != (listing := (project.active_theme, project.ramps, project.seed)):
            self._listed = listing
            self.ramp_box.clear()
            self.ramp_box.addItem("A ramp grown from its colour")
            for name, steps in ramp_steps(project).items():
                self.ramp_box.addItem(ramp_icon(steps), ramp_label(name), name)
        self.ramp_box.setCurrentIndex(project.ramp_names.index(style.ramp) + 1 if style.ramp else 0)
        self.colour_button.show_colour(self.strips.colour)
        self.bars.show_colour(self.strips.colour)
        self.bars.setVisible(not style.ramp)
        self.controls.setVisible(style.ramp in project.ramps)
        self.controls.refresh()
        self.glows.setChecked(bool(style.glows))
        for setting, bar in self.shares.items():
            bar.show_value(getattr(style, setting), setting in changes)

    def _change(self, changes: Mapping[str, object], label: str, gesture: object = None) -> None:
        self._document.apply(self.target.changed(self._studio.project, changes, self._cache), label, gesture)

    def _recolour(self, colour: str, gesture: object) -> None:
        self._change({"colour": colour, "ramp": None}, "Recolour swatch", gesture)

    def _set_glows(self, is_wanted: bool) -> None:
        """A copy has to say no only where its pack says yes."""
        inherited = bool(self.target.copies and replace(self.target, copies=()).style(self._studio.project).glows)
        self._change({"glows": None if is_wanted == inherited else is_wanted}, "Swatch glows")

    def _give_ramp(self) -> None:
        if ramp := self.ramp_box.currentData():
            self._change({"ramp": ramp}, "Swatch ramp")
        elif self.target.copies and replace(self.target, copies=()).style(self._studio.project).ramp:
            self._recolour(self.strips.colour.name(), None)  # only a colour of its own sets the pack's ramp aside
        elif self._ramp:
            self._change({"ramp": None}, "Swatch ramp")

    def _reset(self) -> None:
        self._change(vars(UNCHANGED), "Reset swatch")

    def _set_pack(self, setting: str, value: object, label: str) -> None:
        if value != getattr(self._studio.project.packs.get(self.target.pack, PLAIN_PACK), setting):
            self._document.edit({("packs", self.target.pack, setting): value}, label)

    def _rename(self) -> None:
        target = self.target
        if name := ask_name(self, "Rename swatch", target.name):
            with reporting(self, "Cannot rename"):
                self._document.apply(target.renamed(self._studio.project, name, self._cache), "Rename swatch")
                self._choose(target.pack, name)

    def _add_ramp(self) -> None:
        like = self.controls.ramp if self._ramp else _ramp_like(self.strips.colour)
        if name := ask_name(self, "New ramp", self.target.name.capitalize()):
            with reporting(self, "Cannot add the ramp"):
                project = with_ramp_added(self._studio.project, name, like)
                self._document.apply(self.target.changed(project, {"ramp": name}, self._cache), "New ramp")
