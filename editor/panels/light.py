"""The Light panel: the bands as a curve and a ball, then the sun and the weather."""

from qtpy.QtWidgets import QWidget

from tonewright.editor.studio import Studio
from tonewright.editor.widgets.colour.band_curve import BandCurve
from tonewright.editor.widgets.colour.light_ball import LightBall
from tonewright.editor.widgets.forms.form import Form, field
from tonewright.editor.widgets.layout import panel_column, row


class LightPanel(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self.curve = BandCurve(studio)
        self.ball = LightBall(studio)
        panel_column(
            self,
            row(self.curve, self.ball),
            field(studio, "light.bands.count"),
            row(field(studio, "light.bands.gain"), field(studio, "light.bands.offset"), stretch=None),
            Form(studio, ("light",)),
        )
