"""The Palette panel: every colour with its share of the frame, the dither and the outlines."""

import numpy as np
from qtpy.QtGui import QHideEvent, QShowEvent
from qtpy.QtWidgets import QWidget

from tonewright.editor.studio import Studio
from tonewright.editor.transfer.importing import Importing
from tonewright.editor.widgets.colour.palette_grid import PaletteGrid
from tonewright.editor.widgets.forms.form import Form, field
from tonewright.editor.widgets.layout import Fold, hint, name_controls, panel_column, row, tool_button
from tonewright.editor.worlds import LIVE
from tonewright.render.tones import palette_shares
from tonewright.world.colour.spaces import to_hex


class PalettePanel(QWidget):
    def __init__(self, studio: Studio, importing: Importing) -> None:
        super().__init__()
        self._studio = studio
        self.grid = PaletteGrid()
        self.caption = hint("")
        self.caption.setMinimumHeight(32)
        self.generate_button = tool_button(
            "restore",
            "Drop your palette, and make one from the theme's ramps",
            lambda: studio.document.edit({"look.pixel.palette": ()}, "Generate palette"),
            "Generate",
        )
        sources = row(
            tool_button("import", "Use a palette of your own", lambda: importing.choose("palette"), "Import…"),
            tool_button("content-paste", "Use the hex codes on the clipboard", importing.paste_colours, "Paste"),
            self.generate_button,
            stretch=None,
        )
        self._size = field(studio, "look.pixel.colours")
        self._share, self._follows = (field(studio, f"look.pixel.{name}") for name in ("lamp_share", "follows_ramps"))
        self._tints = field(studio, "look.pixel.tints_palette")
        settings = self._size, self._share, self._tints, self._follows, Form(studio, ("look", "pixel"))
        edges = Fold("Outlines and rims", Form(studio, ("look", "edges")))
        panel_column(self, self.grid, self.caption, sources, *settings, edges)
        name_controls({"look.pixel.palette": sources, "generate palette": self.generate_button})
        self.grid.clicked.connect(self._select)
        studio.viewport.measured.connect(self._refresh)

    def _select(self, index: int | None) -> None:
        self.grid.selected = None if index == self.grid.selected else index
        self._refresh()

    def showEvent(self, _event: QShowEvent) -> None:
        self._refresh()

    def hideEvent(self, _event: QHideEvent) -> None:
        self._select(None)

    def _refresh(self) -> None:
        viewport, grid = self._studio.viewport, self.grid
        palette = self._studio.colouring.palette
        is_own = bool(self._studio.project.look.pixel.palette)
        self.generate_button.setEnabled(is_own)
        self._size.setEnabled(not is_own)
        self._share.setEnabled(not is_own)
        self._tints.setEnabled(is_own)
        self._follows.setEnabled(is_own and not self._studio.project.look.pixel.tints_palette)
        colours = np.zeros((0, 3), np.uint8) if palette is None else palette
        sample = viewport.samples.get(LIVE)
        shares = np.zeros(len(colours)) if sample is None or palette is None else palette_shares(sample, colours)
        unlit = self._studio.colouring.unlit_palette
        grid.show_palette(colours, shares, () if unlit is None else range(len(unlit), len(colours)))
        if grid.selected is not None and grid.selected >= len(colours):
            grid.selected = None

        spotlight = None
        if palette is None:
            self.caption.setText("This look has no palette. Choose the pixel look in the toolbar.")
        elif sample is None:
            self.caption.setText(f"{len(colours)} colours. A single view shows how much each is used.")
        elif grid.selected is None:
            used = np.count_nonzero(grid.shares)
            lamps = f" The {len(grid.lamplit)} with a corner are lamplight's." if grid.lamplit else ""
            self.caption.setText(
                f"{used} of {len(colours)} colours in view, by per cent. Click one to see where.{lamps}"
            )
        else:
            spotlight = tuple(colours[grid.selected].tolist())
            colour = to_hex(colours[grid.selected])
            share = grid.shares[grid.selected]
            self.caption.setText(f"{colour} fills {share:.2%} of the frame. Click it again to see the whole picture.")
        if spotlight != viewport.spotlight:
            viewport.spotlight = spotlight
            viewport.update()
