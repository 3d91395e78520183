"""The Ground panel: the map, its materials, and how they meet."""

from qtpy.QtWidgets import QWidget

from tonewright.editor.studio import Studio
from tonewright.editor.widgets.forms.form import Form
from tonewright.editor.widgets.layout import panel_column, row
from tonewright.editor.widgets.minimap import Minimap
from tonewright.editor.widgets.swatches import Swatches


class GroundPanel(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self.minimap = Minimap(studio)
        self.swatches = Swatches(studio, 3)
        panel_column(self, row(self.minimap, self.swatches, stretch=1), Form(studio, ("ground",)))
