"""The Weather panel: what is in the air, the trees' sway, and what the water mirrors."""

from functools import partial

from qtpy.QtWidgets import QWidget

from tonewright.editor.studio import Studio
from tonewright.editor.widgets.forms.form import Form, field
from tonewright.editor.widgets.forms.pictured import PicturedField
from tonewright.editor.widgets.layout import Fold, column, hint, panel_column, row, tool_button
from tonewright.projects.schema import children


class WeatherPanel(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio, pictured = studio, partial(PicturedField, studio)
        self.brushes = {
            spec.path: tool_button("brush", f"Paint {spec.label.lower()} in places", partial(self._paint, spec.path))
            for spec in children(("weather",))
            if spec.paintable
        }
        bars = {path: pictured(path) for path in self.brushes}
        puddles, water = pictured("weather.puddles"), QWidget()
        lines = [
            row(row(bar, puddles, stretch=None) if path == "weather.rain" else bar, self.brushes[path])
            for path, bar in bars.items()
        ]
        mirror = row(pictured("water.reflection"), pictured("water.ripples"), stretch=None)
        column(water, mirror, field(studio, "water.reflection_height"), Form(studio, ("water",)))
        panel_column(
            self,
            *lines,
            field(studio, "weather.mist_height"),
            pictured("wind.trees"),
            Form(studio, ("weather",)),
            hint("Press Space to see it move."),
            Fold("Water", water),
        )

    def _paint(self, path: str) -> None:
        toolbox = self._studio.toolbox
        toolbox.choose("setting")
        if toolbox.tool == "setting":
            toolbox.set(parameter=path, value=None)
