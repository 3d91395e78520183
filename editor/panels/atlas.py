"""The Sprites panel: the atlas, and the settings of the chosen sprite."""

from pathlib import Path

from qtpy.QtCore import QSize, Qt
from qtpy.QtGui import QShowEvent
from qtpy.QtWidgets import QListView, QListWidget, QListWidgetItem, QWidget

from tonewright.editor.dialogs import menu_text, reporting, tooltip
from tonewright.editor.storage.choosing import ask_for_file
from tonewright.editor.studio import Studio
from tonewright.editor.widgets.colour.ramp_controls import ramp_label
from tonewright.editor.widgets.forms.fields import Binding, NumberField
from tonewright.editor.widgets.forms.number import NumberBar
from tonewright.editor.widgets.layout import (
    ComboBox,
    Segments,
    check_box,
    column,
    hint,
    name_controls,
    row,
    tool_button,
)
from tonewright.editor.widgets.pixel_editor import PixelEditor
from tonewright.editor.widgets.sprite_box import sprite_icon
from tonewright.exchange.formats.sprites.aseprite import ASEPRITE_SUFFIXES
from tonewright.exchange.picture import PICTURE_SUFFIXES
from tonewright.exchange.sprite import read_sprite
from tonewright.projects.edits import with_value, without
from tonewright.projects.schema import ANY_KEY, Keys
from tonewright.projects.settings.life import MAX_DENSITY, OWN_SPRITES
from tonewright.world.sprites.art import Sprite, built_in_sprite, sprites_in_use
from tonewright.world.sprites.species import ADDED_SPRITE_SHARE, is_shown

_CELL = 45
_HIDDEN_OPACITY = 0.4


_SPRITE_FILES = f"Sprites (*{' *'.join((*PICTURE_SUFFIXES, *ASEPRITE_SUFFIXES))})"


class AtlasPanel(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio, self._document = studio, studio.document
        self._drawn: object = None
        self.sheet = QListWidget()
        self.sheet.setViewMode(QListView.ViewMode.IconMode)
        self.sheet.setMovement(QListView.Movement.Static)
        self.sheet.setResizeMode(QListView.ResizeMode.Adjust)
        self.sheet.setIconSize(QSize(_CELL, _CELL))
        self.sheet.setGridSize(QSize(_CELL, _CELL + 1))
        self.sheet.setMinimumHeight(3 * _CELL + 6)
        self.sheet.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.sheet.setStyleSheet("QListWidget { background: #3b3d42 } ::item:selected { background: #626670 }")
        self._names: list[str] = []
        self._list(sprites_in_use(studio.project.sprites))
        self.raw_tones = check_box("Uncoloured", "Show the four tones: grey for one ramp, blue for the other.")
        self.shown = check_box("", "Off hides it in every theme. On adds it to this one.")
        self.ink = check_box("Ink", "Solid black in the print look.")
        self.ink.clicked.connect(lambda ink: self._document.edit({self._keys("ink"): ink}, "Ink sprite"))
        self.newer = check_box("Newer drawing", "Off brings back the drawing that older projects have.")
        self.newer.clicked.connect(
            lambda newer: self._document.edit({self._keys("redrawn"): newer}, "Sprite's drawing")
        )
        self.sways = check_box("Sways", "It leans in the wind, as far as Tree sway in the Weather panel says.")
        self.sways.clicked.connect(lambda sways: self._document.edit({self._keys("sways"): sways}, "Sprite sways"))
        self.density = NumberField(Binding(studio, ("sprites", ANY_KEY, "density"), lambda: self._keys("density")))
        self.share = NumberBar("In theme", 0, MAX_DENSITY, "×")
        self.share.setToolTip("How common it is in this theme, among the sprites of its kind.")
        self.ramps = (ComboBox(6), ComboBox(6))
        for box, which in zip(self.ramps, ("first", "second"), strict=True):
            box.setToolTip(f"The {which} of its two ramps.")
            box.activated.connect(self._choose_ramps)
        self.reset_button = tool_button(
            "restore", "Return this sprite to how it shipped, or to its file", self._reset, "Reset"
        )
        self.tools = row(
            tool_button(
                "image-outline", "Turn a small picture into this sprite", self._choose_picture, "From picture…"
            ),
            self.reset_button,
            stretch=None,
        )
        self.colours = Segments(
            ("Ramps", "Two of the theme's ramps, or of your own, colour it."),
            ("Own colours", "An imported sprite keeps its file's colours, lit and fitted to the palette."),
        )
        self.colours.chosen.connect(self._choose_colours)
        self.outline = NumberField(Binding(studio, ("sprites", ANY_KEY, "outline"), lambda: self._keys("outline")))
        self._ramps = row(*self.ramps, stretch=None)
        self.pixels = PixelEditor()
        self._own = hint("It follows its file. If it is drawn with an outline already, set Outline to 0.")
        amounts = row(self.density, self.share, stretch=None)
        column(
            self,
            self.sheet,
            row(self.shown, self.sways, self.raw_tones),
            row(amounts, self.ink),
            self.newer,
            row(self.colours, self.outline, stretch=None),
            self._ramps,
            self.pixels,
            self._own,
            self.tools,
            margin=8,
        )

        name_controls(
            {
                f"sprites.{ANY_KEY}.{name}": control
                for name, control in (
                    ("enabled", self.shown),
                    ("ramps", self._ramps),
                    ("colours", self.colours),
                    ("ink", self.ink),
                    ("sways", self.sways),
                    ("redrawn", self.newer),
                    ("drawing", self.pixels),
                )
            }
            | {"sprites": self.sheet, f"themes.{ANY_KEY}.plants": self.share}
        )
        self.shown.clicked.connect(self._show)
        self.pixels.redrawn.connect(self._draw)
        self.share.asked.connect(self._set_share)
        for signal in (self.sheet.currentRowChanged, self.raw_tones.toggled, self._document.changed):
            signal.connect(self._refresh)

    @property
    def name(self) -> str:
        name = self._names[self.sheet.currentRow()]
        return name if name in self._studio.project.sprites else self._names[0]  # an import may just have been undone

    def _list(self, sprites: tuple[Sprite, ...]) -> None:
        if self._names != (names := [sprite.name for sprite in sprites]):
            is_new = len(self._names) < len(names) and names[-1] in OWN_SPRITES
            chosen = len(names) - 1 if is_new else min(max(self.sheet.currentRow(), 0), len(names) - 1)
            self._names = names
            self.sheet.blockSignals(True)
            self.sheet.clear()
            for sprite in sprites:
                item = QListWidgetItem(self.sheet)
                item.setToolTip(tooltip(sprite.label))
                item.setSizeHint(self.sheet.gridSize())
            self.sheet.setCurrentRow(chosen)
            self.sheet.blockSignals(False)

    def _keys(self, setting: str) -> Keys:
        return ("sprites", self.name, setting)

    def showEvent(self, _event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        project = self._studio.project
        sprites = sprites_in_use(project.sprites)
        plants = project.active_theme.plants
        self._list(sprites)
        shown = [is_shown(name, plants, project.sprites[name]) for name in self._names]
        colouring = None if self.raw_tones.isChecked() else self._studio.colouring
        if self._drawn != (drawing := (sprites, shown, colouring)):
            self._drawn = drawing
            for index, sprite in enumerate(sprites):
                opacity = 1 if shown[index] else _HIDDEN_OPACITY
                self.sheet.item(index).setIcon(sprite_icon(sprite, colouring, _CELL, self.devicePixelRatioF(), opacity))
        sprite = sprites[self.sheet.currentRow()]
        self.shown.setText(menu_text(f"Show {sprite.label.lower()[:14]}"))
        self.shown.setChecked(shown[self.sheet.currentRow()])
        self.sways.setChecked(sprite.sways)
        self.newer.setChecked(project.sprites[self.name].redrawn)
        self.newer.setVisible(built_in_sprite(self.name, True) != built_in_sprite(self.name))
        self.ink.setChecked(sprite.is_ink)
        self.ink.setVisible(project.look.traits.has_halftone)
        self.pixels.show_sprite(sprite, colouring)
        self.density.binding.check()
        self.share.show_value(plants.get(self.name, 0))
        self.outline.binding.check()
        settings = project.sprites[self.name]
        self.colours.show_choice(bool(sprite.own))
        self.colours.buttons[1].setEnabled(bool(settings.file and not settings.drawing))
        self._own.setVisible(bool(sprite.own))
        for widget in (self._ramps, self.pixels):
            widget.setVisible(not sprite.own)
        labels = [*map(ramp_label, project.ramp_names)]
        for box, ramp in zip(self.ramps, sprite.ramps, strict=True):
            if labels != [*map(box.itemText, range(box.count()))]:
                box.clear()
                box.addItems(labels)
            box.setCurrentIndex(project.ramp_names.index(ramp))

    def _choose_colours(self, index: int) -> None:
        self._document.edit({self._keys("colours"): ("ramps", "own")[index]}, "Sprite colours")

    def _show(self, is_wanted: bool) -> None:
        """Off hides the sprite in every theme. On lets each theme decide, and adds it to the current one if missing."""
        project = self._studio.project
        changes: dict[Keys, object] = {self._keys("enabled"): None if is_wanted else False}
        if is_wanted and not project.active_theme.plants.get(self.name):
            changes["themes", project.theme_name, "plants", self.name] = ADDED_SPRITE_SHARE
        self._document.edit(changes, "Show sprite" if is_wanted else "Hide sprite")

    def _draw(self, drawing: object, gesture: object) -> None:
        self._document.edit({self._keys("drawing"): drawing}, "Draw sprite", gesture)
        if link := self._studio.project.sprites[self.name].file:
            self._studio.announced.emit(f"Your drawing now hides {link.path.name}; Reset brings the file back")

    def _set_share(self, share: float, gesture: object) -> None:
        keys = ("themes", self._studio.project.theme_name, "plants", self.name)
        self._document.edit({keys: share}, "Share in theme", gesture)

    def _choose_ramps(self) -> None:
        ramps = [self._studio.project.ramp_names[box.currentIndex()] for box in self.ramps]
        self._document.edit({self._keys("ramps"): ramps}, "Sprite ramps")

    def _reset(self) -> None:
        project = self._studio.project
        share = ("themes", project.theme_name, "plants", self.name)
        kept = {name: getattr(project.sprites[self.name], name) for name in ("file", "indexing", "ramps")}
        fresh = with_value(project, ("sprites", self.name), kept if self.name in OWN_SPRITES else {})
        self._document.apply(without(fresh, share), "Reset sprite")

    def _choose_picture(self) -> None:
        if path := ask_for_file(self, "Sprite from a picture", self._studio.preferences.folder, _SPRITE_FILES):
            self.use_picture(path)

    def use_picture(self, path: Path) -> None:
        with reporting(self, "Cannot use this picture"):
            self._document.edit({self._keys("drawing"): read_sprite(path, self.name)}, "Sprite from picture")
