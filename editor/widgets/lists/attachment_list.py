"""The models that a thing carries, and where it holds the chosen one."""

from functools import partial

from qtpy.QtCore import Qt
from qtpy.QtGui import QColor
from qtpy.QtWidgets import QListWidget, QWidget

from tonewright.editor.bulk_edits import change_each
from tonewright.editor.characters import asset_of, bone_names, likely_hand
from tonewright.editor.dialogs import tooltip
from tonewright.editor.studio import Studio
from tonewright.editor.style import WARNING
from tonewright.editor.widgets.forms.number import NumberBar, ScrubBar
from tonewright.editor.widgets.forms.search_choice import SearchChoice
from tonewright.editor.widgets.layout import column, fit_rows, row, tool_button
from tonewright.projects.limits import MAX_ATTACHMENTS
from tonewright.projects.schema import describe
from tonewright.projects.settings.things import Attachment
from tonewright.projects.settings.view import MAX_REACH
from tonewright.world.animation.clips import node_named
from tonewright.world.assets.asset import Asset

_AXES, _ANGLES = ("x", "y", "z"), ("turn", "tilt", "roll")
_MOST_ROWS, _NARROWEST = 4, 70


class AttachmentList(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio, self._index = studio, 0
        self._shown: object = None
        self.rows = QListWidget()
        self.setObjectName("things.attachments")
        self.rows.setAccessibleName("Attachments")
        self.rows.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.rows.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.rows.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.adder = SearchChoice("Attach a model", self._models)
        self.adder.show_choice(None, "Attach a model…")
        self.adder.setToolTip(tooltip(f"Gives it another model to carry, such as a sword; up to {MAX_ATTACHMENTS}."))
        self.remove_button = tool_button("delete-outline", "Remove this attachment", self._remove)
        self.boxes = {"model": SearchChoice("Attached model", self._models), "bone": SearchChoice("Bone", self._bones)}
        self.bars: dict[str, NumberBar] = {
            **{axis: ScrubBar(axis.upper(), -MAX_REACH, MAX_REACH, "m", 0.005, 2) for axis in _AXES},
            **{angle: ScrubBar(angle.capitalize(), -36000, 36000, "°", 1, 0) for angle in _ANGLES},
            "size": NumberBar("Size", (size := describe(("size",), Attachment)).low or 0, size.high or 0, size.unit),
        }
        for name, widget in (self.boxes | self.bars).items():
            widget.setToolTip(tooltip(describe(("offset" if name in _AXES else name,), Attachment).help))
            widget.setMinimumWidth(_NARROWEST)
        for name, bar in self.bars.items():
            bar.setAccessibleName(f"Attachment's {name}")
            bar.asked.connect(partial(self._set, name))
        for name, box in self.boxes.items():
            box.chosen.connect(partial(self._set, name))
        self._details = QWidget()
        bars = (row(*map(self.bars.__getitem__, names), stretch=None) for names in (_AXES, _ANGLES))
        column(self._details, row(*self.boxes.values(), stretch=None), *bars, self.bars["size"])
        column(self, row(self.adder, self.remove_button), self.rows, self._details)
        self.adder.chosen.connect(self._add)
        self.rows.currentRowChanged.connect(self._show_chosen)

    @property
    def _held(self) -> list[Attachment]:
        return list(self._studio.project.things[self._index].attachments)

    @property
    def _asset(self) -> Asset | None:
        project = self._studio.project
        return asset_of(project.models[project.things[self._index].model])

    def _models(self) -> dict[str, str]:
        return {name: name for name in self._studio.project.models}

    def _bones(self) -> dict[str, str]:
        return {name: name for name in bone_names(self._asset)} if self._asset else {}

    def _store(self, held: list[Attachment], label: str, gesture: object = None) -> None:
        change_each(self._studio.document, {self._index: {"attachments": [*map(dict, held)]}}, label, gesture)

    def _add(self, model: str) -> None:
        bone = likely_hand(self._asset) if self._asset else ""
        self._store([*self._held, Attachment(model=model, bone=bone)], "Attach a model")
        self.rows.setCurrentRow(self.rows.count() - 1)

    def _remove(self) -> None:
        self._store([each for at, each in enumerate(self._held) if at != self.rows.currentRow()], "Remove attachment")

    def _set(self, name: str, value: str | float, gesture: object = None) -> None:
        held, at = self._held, self.rows.currentRow()
        if not 0 <= at < len(held):  # it was undone in the middle of a drag
            return
        changes: dict[str, object] = {name: value}
        if name in _AXES:
            changes = {
                "offset": [value if axis == name else old for axis, old in zip(_AXES, held[at].offset, strict=True)]
            }
        elif name in _ANGLES:
            low = describe((name,), Attachment).low or 0
            changes = {name: value if value == 180 else (float(value) - low) % 360 + low}
        held[at] = held[at].model_copy(update=changes)
        self._store(held, f"Attachment's {next(iter(changes))}", gesture)

    def show_thing(self, index: int) -> None:
        self._index = index
        held, asset = self._held, self._asset
        if self._shown == (shown := (index, held, id(asset))):
            return
        self._shown, at = shown, max(min(self.rows.currentRow(), len(held) - 1), 0)
        self.rows.blockSignals(True)
        self.rows.clear()
        for number, each in enumerate(held):
            is_lost = asset is not None and node_named(asset, each.bone) is None
            self.rows.addItem(f"{each.model}, on {'a missing bone: ' * is_lost}{each.bone}")
            if is_lost:
                self.rows.item(number).setForeground(QColor(WARNING))
        self.rows.setCurrentRow(at)
        self.rows.blockSignals(False)
        fit_rows(self.rows, _MOST_ROWS)
        self.adder.setEnabled(len(held) < MAX_ATTACHMENTS)
        self.remove_button.setEnabled(bool(held))
        self._show_chosen()

    def _show_chosen(self) -> None:
        held, at = self._held, self.rows.currentRow()
        self._details.setVisible(0 <= at < len(held))
        if 0 <= at < len(held):
            values = dict(held[at]) | dict(zip(_AXES, held[at].offset, strict=True))
            for name, box in self.boxes.items():
                box.show_choice(getattr(held[at], name), getattr(held[at], name))
            for name, bar in self.bars.items():
                bar.show_value(values[name])
