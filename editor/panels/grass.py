"""The Grass and Wind panel."""

from qtpy.QtWidgets import QWidget

from tonewright.editor.studio import Studio
from tonewright.editor.widgets.forms.form import Form, field
from tonewright.editor.widgets.layout import Fold, column, panel_column, row, tool_button
from tonewright.editor.widgets.wind_dial import WindDial, WindPicture

_MEADOW_BLADES = 54_000


class GrassPanel(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self.grow_button = tool_button(
            "grass",
            "Grow a meadow's worth",
            lambda: studio.document.edit({"grass.blades": _MEADOW_BLADES}, "Grow grass"),
            "Grow",
        )
        wind, grass = QWidget(), QWidget()
        aim = row(field(studio, "wind.direction"), field(studio, "wind.strength"), stretch=None)
        column(wind, aim, Form(studio, ("wind",)))
        column(grass, row(field(studio, "grass.blades"), self.grow_button), Form(studio, ("grass",)))
        self.dial = WindDial(studio)
        self.picture = WindPicture(studio)
        panel_column(
            self,
            row(self.dial, self.picture, stretch=1),
            Fold("Wind", wind),
            Fold("Grass", grass),
            Fold("Creatures", Form(studio, ("creatures",))),
        )
        studio.document.changed.connect(lambda: self.grow_button.setVisible(not studio.project.grass.blades))
