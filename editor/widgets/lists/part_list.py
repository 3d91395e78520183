"""A model's parts, each with a tick that shows or hides it."""

from collections.abc import Collection

from qtpy.QtCore import Signal
from qtpy.QtWidgets import QWidget

from tonewright.editor.studio import Studio
from tonewright.editor.widgets.layout import column, tool_button
from tonewright.editor.widgets.lists.tick_list import TickList, with_ticks
from tonewright.projects.settings.models import ModelSettings
from tonewright.world.assets.asset import Asset
from tonewright.world.assets.held_parts import spare_parts

_MOST_ROWS = 8


def has_parts(model: ModelSettings) -> bool:
    return bool(model.file.content and (model.hidden or len(model.file.content.asset.parts) > 1))


class PartList(QWidget):
    ticked = Signal(object, bool)  # some parts, and whether they are to be shown

    def __init__(self, help: str) -> None:
        super().__init__()
        self._spare: list[str] = []
        self.names = TickList("part", help, _MOST_ROWS)
        self.names.ticked.connect(self.ticked)
        self.one_each_button = tool_button(
            "sword-cross",
            "It holds several things in one hand. This leaves out all but one; tick another to swap.",
            lambda: self.ticked.emit(self._spare, False),
            "Keep one in each hand",
        )
        column(self, self.names, self.one_each_button)

    def show_parts(self, asset: Asset | None, hidden: Collection[str], lost: Collection[str] = ()) -> None:
        parts = [part.name for part in asset.parts] if asset else []
        self._spare = spare_parts(asset, hidden) if asset else []
        self.names.show_names(parts, {*parts, *lost} - {*hidden}, lost)
        self.one_each_button.setVisible(bool(self._spare))


class ModelParts(PartList):
    """Hides them in every copy of a model."""

    def __init__(self, studio: Studio) -> None:
        super().__init__("A part without a tick is left out of every copy of this model.")
        self._studio, self._name = studio, ""
        self._model: ModelSettings | None = None
        self.ticked.connect(self._set)

    def _set(self, parts: list[str], is_shown: bool) -> None:
        hidden = sorted(with_ticks(self._studio.project.models[self._name].hidden, parts, not is_shown))
        label = f"{'Show' if is_shown else 'Hide'} {'part' if len(parts) == 1 else 'parts'}"
        self._studio.document.edit({("models", self._name, "hidden"): hidden}, label)

    def show_model(self, name: str) -> None:
        model, is_another = self._studio.project.models[name], name != self._name
        if is_another or model is not self._model:
            self._name, self._model = name, model
            if is_another:
                self.names.search.clear()
            self.show_parts(model.file.content.asset, model.hidden)
