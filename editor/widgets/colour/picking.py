"""Asks for a colour while the scene follows."""

from collections.abc import Callable

import numpy as np
from qtpy.QtCore import Qt
from qtpy.QtGui import QColor
from qtpy.QtWidgets import QColorDialog, QMenu, QPushButton, QWidget, QWidgetAction

from tonewright.editor.studio import Studio
from tonewright.editor.widgets.colour.palette_grid import PaletteGrid
from tonewright.editor.widgets.forms.fields import Binding
from tonewright.editor.widgets.images import ink_on
from tonewright.world.arrays import Bytes
from tonewright.world.colour.spaces import from_hex, to_bytes, to_hex

Setter = Callable[[str, object], object]  # takes a hex code, and the gesture that it belongs to


def own_palette(studio: Studio) -> Bytes | None:
    look = studio.project.look
    colours = dict.fromkeys(look.pixel.palette if look.traits.has_palette else ())
    return to_bytes(np.array([from_hex(colour) for colour in colours])) if colours else None


def _pick_from(palette: Bytes, under: QWidget, set_colour: Setter) -> None:
    grid = PaletteGrid()
    grid.show_palette(palette, np.zeros(len(palette)))
    grid.setFixedWidth(240)
    menu = QMenu(under)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    entry = QWidgetAction(menu)
    entry.setDefaultWidget(grid)
    menu.addAction(entry)
    grid.clicked.connect(lambda index: set_colour(to_hex(palette[index]), None))
    grid.clicked.connect(menu.close)
    menu.popup(under.mapToGlobal(under.rect().bottomLeft()))


def pick_colour(studio: Studio, under: QWidget, start: QColor, set_colour: Setter, is_tint: bool = False) -> None:
    """From the user's own palette if there is one, but a tint can be any colour. Cancelling leaves no step to undo."""
    if not is_tint and (palette := own_palette(studio)) is not None:
        _pick_from(palette, under, set_colour)
        return
    before, gesture = studio.project, object()
    dialog = QColorDialog(start, under)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for signal in (dialog.currentColorChanged, dialog.colorSelected):
        signal.connect(lambda colour: set_colour(colour.name(), gesture))
    dialog.rejected.connect(lambda: studio.document.apply(before, "Pick colour", gesture))
    dialog.open()


class ColourButton(QPushButton):
    def __init__(self, studio: Studio, label: str, set_colour: Setter, is_tint: bool = False) -> None:
        super().__init__()
        self.label, self.colour = label, QColor()
        self.setAccessibleName(label)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setFixedHeight(22)
        self.clicked.connect(lambda: pick_colour(studio, self, self.colour, set_colour, is_tint))

    def show_colour(self, colour: QColor) -> None:
        self.setText(f"{self.label}  {colour.name()}")
        if colour != self.colour:
            self.colour = colour
            style = f"background: {colour.name()}; color: {ink_on(colour).name()}; border: 1px solid #60808080"
            self.setStyleSheet(f"ColourButton {{ {style}; border-radius: 3px; padding: 0 7px }}")


def colour_field(studio: Studio, path: str) -> ColourButton:
    binding = Binding(studio, tuple(path.split(".")))
    button = ColourButton(studio, binding.spec.label, binding.set)
    binding.attach(button, lambda: button.show_colour(QColor(binding.value)))
    return button
