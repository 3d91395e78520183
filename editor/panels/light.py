"""The Light panel: the colours of the day, the bands as a curve and a ball, then the sun and the sky."""

from qtpy.QtWidgets import QWidget

from tonewright.editor.studio import Studio
from tonewright.editor.widgets.colour.band_curve import BandCurve
from tonewright.editor.widgets.colour.day_strips import DayStrips
from tonewright.editor.widgets.colour.light_ball import LightBall
from tonewright.editor.widgets.colour.picking import colour_field
from tonewright.editor.widgets.forms.form import Form, field
from tonewright.editor.widgets.layout import panel_column, row


class LightPanel(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self.day = DayStrips(studio)
        self.curve = BandCurve(studio)
        self.ball = LightBall(studio)
        self.sky, self.backdrop = field(studio, "sky.shown"), colour_field(studio, "sky.backdrop")
        self._studio = studio
        studio.document.changed.connect(self._refresh)
        panel_column(
            self,
            row(field(studio, "light.hour"), field(studio, "light.glow"), stretch=None),
            self.day,
            row(self.curve, self.ball),
            field(studio, "light.bands.count"),
            row(field(studio, "light.bands.gain"), field(studio, "light.bands.offset"), stretch=None),
            field(studio, "light.ambient"),
            row(field(studio, "light.sun.strength"), field(studio, "light.shadows"), stretch=None),
            row(self.sky, self.backdrop, stretch=1),
            Form(studio, ("light",)),
        )

    def _refresh(self) -> None:
        self.backdrop.setVisible(not self._studio.project.sky.shown)
