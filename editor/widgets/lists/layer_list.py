"""The paint's layers: each can be hidden, faded, shown as an overlay or cleared."""

from qtpy.QtCore import Qt
from qtpy.QtWidgets import QListWidget, QListWidgetItem, QWidget

from tonewright.editor.studio import Studio
from tonewright.editor.widgets.forms.form import field
from tonewright.editor.widgets.forms.number import NumberBar
from tonewright.editor.widgets.layout import check_box, column, fit_rows, name_controls, row, tool_button
from tonewright.projects.edits import without
from tonewright.projects.paint_edits import layer_label
from tonewright.projects.settings.paint import Layer

_TICKED = Qt.CheckState.Checked


class LayerList(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio, self._document = studio, studio.document
        self._names: list[str] = []
        self.rows = QListWidget()
        self.rows.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.opacity = NumberBar("Opacity", 0, 1)
        self.opacity.setToolTip("Fades the chosen layer.")
        self.overlay = check_box("Overlay", "Tint the picture where the chosen layer, or with none any, is painted.")
        self.clear_button = tool_button("delete-outline", "Clear the chosen layer", self._clear, "Clear")
        self.clear_all_button = tool_button("delete-sweep-outline", "Clear every layer", self._clear_all)
        self._chosen = row(self.opacity, self.clear_button)
        whole = row(field(studio, "paint.opacity"), self.clear_all_button)
        column(self, row(field(studio, "paint.visible"), self.overlay), whole, self.rows, self._chosen)

        name_controls({"paint.layers": self.rows, "paint.layers.NAME.opacity": self.opacity})
        self.rows.itemChanged.connect(self._tick)
        self.rows.itemSelectionChanged.connect(self.refresh)
        self.opacity.asked.connect(lambda value, gesture: self._edit(self.name, "opacity", value, gesture))
        self.overlay.clicked.connect(lambda ticked: studio.viewport.set_view("paint" if ticked else "final"))
        studio.viewport.view_chosen.connect(self.refresh)

    @property
    def name(self) -> str | None:
        return next((self._names[self.rows.row(item)] for item in self.rows.selectedItems()), None)

    def _edit(self, layer: str | None, setting: str, value: object, gesture: object = None) -> None:
        if layer:
            label = f"{'Fade' if setting == 'opacity' else 'Show' if value else 'Hide'} {layer_label(layer).lower()}"
            self._document.edit({("paint", "layers", layer, setting): value}, label, gesture)

    def _tick(self, item: QListWidgetItem) -> None:
        self._edit(self._names[self.rows.row(item)], "visible", item.checkState() == _TICKED)

    def _clear(self) -> None:
        if self.name:
            self._document.apply(without(self._studio.project, ("paint", "layers", self.name)), "Clear layer")

    def _clear_all(self) -> None:
        self._document.apply(without(self._studio.project, "paint"), "Clear all layers")
        self._studio.announced.emit("Cleared every layer. Undo brings them back.")

    def refresh(self) -> None:
        layers, chosen, viewport = self._studio.project.paint.layers, self.name, self._studio.viewport
        self.rows.blockSignals(True)
        if self._names != list(layers):
            self._names = list(layers)
            self.rows.clear()
            self.rows.addItems([layer_label(name) for name in layers])
        for index, (name, layer) in enumerate(layers.items()):
            self.rows.item(index).setCheckState(_TICKED if layer.visible else Qt.CheckState.Unchecked)
            self.rows.item(index).setSelected(name == chosen)
        self.rows.blockSignals(False)
        fit_rows(self.rows, 6)
        self._chosen.setVisible(self.name is not None)
        self.opacity.show_value(layers.get(self.name or "", Layer()).opacity)
        self.overlay.setChecked(viewport.view == "paint")
        if viewport.layer != self.name:
            viewport.layer = self.name
            viewport.update()
