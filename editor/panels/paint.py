"""The Paint panel: the brush and the layers."""

from qtpy.QtGui import QShowEvent
from qtpy.QtWidgets import QWidget

from tonewright.editor.studio import Studio
from tonewright.editor.widgets.brush_options import BrushOptions
from tonewright.editor.widgets.brush_picker import BrushPicker
from tonewright.editor.widgets.layout import Fold, panel_column
from tonewright.editor.widgets.lists.layer_list import LayerList


class PaintPanel(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self.picker = BrushPicker(studio)
        self.brush = BrushOptions(studio)
        self.layers = LayerList(studio)
        panel_column(self, self.picker, self.brush, Fold("Layers", self.layers))
        studio.document.changed.connect(self._refresh)

    def showEvent(self, _event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        self.layers.refresh()  # even while hidden, since the paint overlay shows the layer chosen there
        if self.isVisible():
            self.brush.refresh()
