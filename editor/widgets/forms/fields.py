"""One widget for each kind of setting, kept in step with the document."""

import json
from collections.abc import Callable
from typing import Any

from qtpy.QtCore import QObject, Qt, Signal
from qtpy.QtGui import QAction, QKeySequence, QPaintEvent
from qtpy.QtWidgets import QCheckBox, QLineEdit, QWidget

from tonewright.editor.dialogs import tooltip
from tonewright.editor.keys import local_keys
from tonewright.editor.studio import Studio
from tonewright.editor.widgets.forms.entry import clamped, number_in
from tonewright.editor.widgets.forms.number import NumberBar
from tonewright.editor.widgets.layout import ComboBox, labelled
from tonewright.projects.edits import default_at, parse_value, value_at, without
from tonewright.projects.schema import ANY_KEY, Keys, Kind, describe, item_bounds

_CHOICE_LABELS = {"bayer2": "Bayer 2×2", "bayer4": "Bayer 4×4", "bayer8": "Bayer 8×8"}


class Binding(QObject):
    """One setting. `locate` gives its keys where they depend on what is selected, as for the current theme's."""

    moved = Signal()

    def __init__(self, studio: Studio, keys: Keys, locate: Callable[[], Keys] | None = None) -> None:
        super().__init__(studio)
        self.studio = studio
        self.spec = describe(keys)
        self._locate = locate or (lambda: keys)
        self._seen: object = None
        self._looked_in: tuple[object, Keys] = (None, ())
        studio.presented.add(keys)
        studio.document.changed.connect(self.check)

    @property
    def keys(self) -> Keys:
        return self._locate()

    @property
    def value(self) -> Any:
        return value_at(self.studio.project, self.keys)

    @property
    def is_default(self) -> bool:
        return bool(self.value == default_at(self.studio.project, self.keys))

    def check(self) -> None:
        keys = self.keys
        section, last = getattr(self.studio.project, keys[0]), self._looked_in
        self._looked_in = (section, keys)
        if section is last[0] and keys == last[1]:  # every field asks at each edit, which leaves most sections alone
            return
        if self._seen != (now := (keys, self.value)):
            self._seen = now
            self.moved.emit()

    def set(self, value: object, gesture: object = None) -> None:
        if not self.studio.document.edit({self.keys: value}, self.spec.label, gesture):
            self.moved.emit()

    def reset(self) -> None:
        self.studio.document.apply(without(self.studio.project, self.keys), f"Reset {self.spec.label}")

    def attach(self, widget: QWidget, refresh: Callable[[], None]) -> None:
        """Gives a widget the setting's tooltip and a reset action, and calls `refresh` whenever the value changes."""
        spec = self.spec
        span = (
            f"\n{spec.low:g} to {spec.high:.10g} {spec.unit}" if spec.low is not None and spec.high is not None else ""
        )
        widget.setObjectName(spec.path)
        widget.setToolTip(tooltip(f"{spec.help}{span}\n{spec.path.replace(ANY_KEY, '…')}"))
        reset = QAction("Reset to default", widget)
        reset.setShortcut(QKeySequence(local_keys("Backspace")[0]))
        reset.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        reset.triggered.connect(self.reset)
        widget.addAction(reset)
        widget.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.moved.connect(refresh)
        refresh()


class NumberField(NumberBar):
    def __init__(self, binding: Binding) -> None:
        spec = binding.spec
        super().__init__(spec.label, spec.low or 0, spec.high or 0, spec.unit, spec.kind == "int")
        self.binding = binding
        self.asked.connect(binding.set)
        binding.attach(self, self._refresh)

    def _refresh(self) -> None:
        self._is_mark_stale = True
        self.show_value(self.binding.value)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._is_mark_stale:  # finding a default takes a validation, which only fields on screen need
            self._is_mark_stale = False
            self.is_marked = not self.binding.is_default
        super().paintEvent(event)


class Toggle(QCheckBox):
    def __init__(self, binding: Binding) -> None:
        super().__init__(binding.spec.label)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda: binding.set(self.isChecked()))
        binding.attach(self, lambda: self.setChecked(binding.value))


class ChoiceBox(ComboBox):
    def __init__(self, binding: Binding) -> None:
        super().__init__(6)
        choices = binding.spec.choices
        self.addItems([_CHOICE_LABELS.get(choice, choice.capitalize()) for choice in choices])
        self.activated.connect(lambda index: binding.set(choices[index]))
        binding.attach(self, lambda: self.setCurrentIndex(choices.index(binding.value)))


class TextField(QLineEdit):
    """Takes a value as it would be written after `--set`."""

    def __init__(self, binding: Binding) -> None:
        super().__init__()
        self._binding = binding
        self.setAccessibleName(binding.spec.label)
        self.editingFinished.connect(self._commit)
        binding.attach(self, self._refresh)

    def _refresh(self) -> None:
        value = self._binding.value
        self.setText(", ".join(f"{part:.6g}" for part in value) if isinstance(value, tuple) else json.dumps(value))
        self.setCursorPosition(0)

    def _commit(self) -> None:
        if self.isModified():
            self.setModified(False)
            binding = self._binding
            value = parse_value(binding.studio.project, binding.spec.path, self.text())
            if isinstance(value, list) and (bounds := item_bounds(binding.keys)):
                numbers = [number_in(str(item)) for item in value]
                value = [
                    item if number is None else clamped(self, number, *bounds)
                    for item, number in zip(value, numbers, strict=True)
                ]
            binding.set(value)
            self._refresh()
        self.clearFocus()


def _labelled(make: Callable[[Binding], QWidget]) -> Callable[[Binding], QWidget]:
    return lambda binding: labelled(binding.spec.label, make(binding))


WIDGETS: dict[Kind, Callable[[Binding], QWidget]] = {
    "int": NumberField,
    "float": NumberField,
    "bool": Toggle,
    "choice": _labelled(ChoiceBox),
    "other": _labelled(TextField),
}
