"""Fields for settings that are not in the document yet."""

from functools import partial
from typing import Any

from qtpy.QtCore import Signal
from qtpy.QtWidgets import QLineEdit, QWidget

from tonewright.editor.dialogs import tooltip
from tonewright.editor.widgets.forms.number import NumberBar
from tonewright.editor.widgets.layout import ComboBox, check_box, column, labelled
from tonewright.projects.schema import Keys, Spec, describe

_ZERO_MEANS = {
    "export.scale": "Auto",
    "export.sheet.frame": "By zoom",
    "export.animation.seconds": "Auto",
    "export.animation.last": "The end",
}


class DraftForm(QWidget):
    """`choices` gives a list to a setting that is otherwise free text."""

    edited = Signal(object, object)  # keys, and a value

    def __init__(self, values: dict[Keys, Any], choices: dict[Keys, list[str]] | None = None) -> None:
        super().__init__()
        self.fields: dict[str, QWidget] = {}
        specs = map(describe, values)
        self._column = column(
            self, *(self._row(spec, values[spec.keys], (choices or {}).get(spec.keys)) for spec in specs)
        )

    def add(self, name: str, field: QWidget) -> None:
        self.fields[name] = field
        self._column.insertWidget(0, field)

    def _row(self, spec: Spec, value: Any, choices: list[str] | None) -> QWidget:
        ask = partial(self.edited.emit, spec.keys)
        field = QWidget()
        if spec.kind in ("int", "float"):
            field = bar = NumberBar(spec.label, spec.low or 0, spec.high or 0, spec.unit, spec.kind == "int")
            bar.zero_text = _ZERO_MEANS.get(spec.path, "")
            bar.show_value(value)
            bar.asked.connect(lambda number, _: bar.show_value(number))
            bar.asked.connect(lambda number, _: ask(number))
        elif spec.kind == "bool":
            field = tick = check_box(spec.label, spec.help)
            tick.setChecked(value)
            tick.clicked.connect(lambda: ask(tick.isChecked()))
        elif options := choices or list(spec.choices):
            field = box = ComboBox()
            box.addItems(choices or [each.replace("_", " ").capitalize() for each in options])
            box.setCurrentIndex(options.index(value) if value in options else 0)
            box.activated.connect(lambda index: ask(options[index]))
        else:
            field = line = QLineEdit(value)
            line.editingFinished.connect(lambda: ask(line.text()))
        field.setObjectName(spec.path)
        field.setToolTip(tooltip(spec.help))
        self.fields[spec.keys[-1]] = field
        return field if spec.kind in ("int", "float", "bool") else labelled(spec.label, field)
