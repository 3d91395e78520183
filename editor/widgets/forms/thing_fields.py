"""One widget for each kind of a thing's settings. Each shows many things at once, and says where they differ."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from qtpy.QtCore import QSize, Qt
from qtpy.QtGui import QColor
from qtpy.QtWidgets import QCheckBox, QColorDialog, QLineEdit, QWidget

from tonewright.editor.bulk_edits import Changes, change_each
from tonewright.editor.dialogs import tooltip
from tonewright.editor.studio import Studio
from tonewright.editor.tools.choices import choice_like, settings_of
from tonewright.editor.widgets.colour.ramp_controls import ramp_label
from tonewright.editor.widgets.forms.number import MIXED, NumberBar, ScrubBar
from tonewright.editor.widgets.layout import ComboBox, check_box, tool_button
from tonewright.editor.widgets.sprite_box import KindBox
from tonewright.projects.limits import MAX_NAME
from tonewright.projects.schema import describe, item_bounds
from tonewright.projects.settings.things import LAMP, Thing

Applies = Callable[[Thing], bool]
_NARROWEST = 70


@dataclass
class Subject:
    """A setting of those selected things that it applies to."""

    studio: Studio
    name: str
    applies: Applies
    label: str = ""  # in place of the setting's own

    def __post_init__(self) -> None:
        self.spec = describe((self.name,), Thing)
        self.label = self.label or self.spec.label

    def change(self, changes: Callable[[Thing], Changes], gesture: object = None, label: str = "") -> None:
        things, selection = self.studio.project.things, self.studio.toolbox.selection
        wanted = {index: changes(things[index]) for index in selection if self.applies(things[index])}
        change_each(self.studio.document, wanted, label or self.spec.label, gesture)


class Field:
    widget: QWidget
    unset = "off"  # what it calls null

    def __init__(self, subject: Subject) -> None:
        self.subject, self.spec = subject, subject.spec
        self._shown: object = None

    def read(self, thing: Thing) -> Any:
        return getattr(thing, self.subject.name)

    def changes(self, _thing: Thing, value: Any) -> Changes:
        return {self.subject.name: value}

    def set(self, value: Any, gesture: object = None) -> None:
        self._shown = None  # the widget may show what was refused
        self.subject.change(lambda thing: self.changes(thing, value), gesture)

    def show_things(self, things: Sequence[Thing]) -> None:
        values = [*map(self.read, things)]
        if self._shown != (shown := (values[-1], values.count(values[-1]) < len(values))):
            self._shown = shown
            self.show_value(*shown)

    def show_value(self, value: Any, is_mixed: bool) -> None:
        """Given the last thing's."""


class Number(Field):
    widget: NumberBar

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self.widget = self.bar()
        self.widget.setMinimumWidth(_NARROWEST)
        self.widget.asked.connect(self.set)

    def bar(self) -> NumberBar:
        spec = self.spec
        return NumberBar(self.subject.label, spec.low or 0, spec.high or 0, spec.unit, spec.kind == "int")

    def show_value(self, value: float, is_mixed: bool) -> None:
        self.widget.is_mixed = is_mixed
        self.widget.show_value(value)


class Distance(Number):
    """A typed value lines the things up. A drag moves them together, and keeps them as far apart as they were."""

    def bar(self) -> NumberBar:
        return ScrubBar(self.spec.label, self.spec.low or 0, self.spec.high or 0, self.spec.unit, 0.05, 2)

    def set(self, value: float, gesture: object = None) -> None:
        bar, step = self.widget, value - self.widget.value

        def moved(thing: Thing) -> Changes:
            return self.changes(thing, min(max(round(self.read(thing) + step, 4), bar.low), bar.high))

        if gesture and bar.is_mixed:
            self.subject.change(moved, gesture)
        else:
            super().set(value, gesture)


class Lift(Distance):
    def read(self, thing: Thing) -> float:
        return thing.height

    def changes(self, _thing: Thing, value: float) -> Changes:
        return {"lift": value, "grounded": False}


class Angle(Distance):
    """Goes round, and never stops at the end of its range."""

    def bar(self) -> NumberBar:
        return ScrubBar(self.subject.label, -36000, 36000, self.spec.unit, 1, 0)

    def changes(self, thing: Thing, value: float) -> Changes:
        low = self.spec.low or 0
        return super().changes(thing, value if low < value < low + 360 or value == 180 else (value - low) % 360 + low)


class Stretch(Number):
    def __init__(self, subject: Subject, axis: int) -> None:
        self._axis = axis
        super().__init__(subject)

    def bar(self) -> NumberBar:
        low, high = item_bounds(("things", "0", "stretch")) or (0, 0)
        return ScrubBar(("Width", "Height", "Depth")[self._axis], low, high, "×", 0.01, 2)

    def read(self, thing: Thing) -> float:
        return thing.stretch[self._axis]

    def changes(self, thing: Thing, value: float) -> Changes:
        return {"stretch": tuple(value if axis == self._axis else old for axis, old in enumerate(thing.stretch))}


class Tick(Field):
    widget: QCheckBox

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self.widget = check_box(subject.label, self.spec.help)
        self.widget.clicked.connect(lambda: self.set(self.widget.checkState() != Qt.CheckState.Unchecked))

    def show_value(self, value: Any, is_mixed: bool) -> None:
        state = Qt.CheckState.Checked if value else Qt.CheckState.Unchecked
        self.widget.setCheckState(Qt.CheckState.PartiallyChecked if is_mixed else state)
        self.widget.setTristate(is_mixed)


class Colour(Tick):
    """A colour that a thing may do without. Ticking it asks for one."""

    def set(self, is_wanted: bool, _gesture: object = None) -> None:
        self.widget.setChecked(False)
        colour = QColorDialog.getColor(QColor("#1a1420"), self.widget, self.spec.label) if is_wanted else QColor()
        super().set(colour.name() if colour.isValid() else None)

    def show_value(self, value: str | None, is_mixed: bool) -> None:
        super().show_value(value, is_mixed)
        swatch = f"::indicator:checked {{ background: {value}; border: 1px solid white; width: 12px; height: 12px }}"
        self.widget.setStyleSheet(swatch if value else "")


class Text(Field):
    widget: QLineEdit

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self.widget = QLineEdit(maxLength=MAX_NAME)
        self.widget.editingFinished.connect(self._commit)

    def _commit(self) -> None:
        if self.widget.isModified():
            self.widget.setModified(False)
            self.set(self.widget.text().strip())
        self.widget.clearFocus()

    def show_value(self, value: str, is_mixed: bool) -> None:
        self.widget.setText("" if is_mixed else value)
        self.widget.setCursorPosition(0)
        self.widget.setPlaceholderText(f"{self.spec.label}: {MIXED.lower()}" if is_mixed else self.spec.label)


class Choice(Field):
    widget: ComboBox

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self._options: dict[str | None, str] = {}
        self.widget = ComboBox()
        self.widget.setPlaceholderText(f"{self.spec.label}: {MIXED.lower()}")
        self.widget.activated.connect(lambda index: self.set([*self._options][index]))

    def options(self) -> dict[str | None, str]:
        return {choice: f"{self.spec.label}: {choice.replace('_', ' ')}" for choice in self.spec.choices}

    def show_things(self, things: Sequence[Thing]) -> None:
        if self._options != (options := self.options()):
            self._options, self._shown = options, None
            self.widget.clear()
            self.widget.addItems([*options.values()])
        super().show_things(things)

    def show_value(self, value: str | None, is_mixed: bool) -> None:
        self.widget.setCurrentIndex(-1 if is_mixed else [*self._options].index(value))


class Ramp(Choice):
    def options(self) -> dict[str | None, str]:
        names = self.subject.studio.project.ramp_names
        return {None: "Coloured by swatches", **{name: f"All {ramp_label(name)}" for name in names}}


class Kind(Field):
    widget: KindBox

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self.widget = KindBox(subject.studio)
        self.widget.setIconSize(QSize(16, 16))
        self.widget.setPlaceholderText("Mixed kinds")
        self.widget.chosen.connect(self.set)

    def read(self, thing: Thing) -> str:
        return choice_like(thing)

    def changes(self, thing: Thing, value: str) -> Changes:
        """What becomes a lamp must shine, or nothing would be left to see."""
        settings = settings_of(value)
        if settings["kind"] == LAMP and value != choice_like(thing):
            return settings | {"light": thing.light or settings["light"]}
        return {name: settings[name] for name in ("kind", "model")}

    def show_value(self, value: str, is_mixed: bool) -> None:
        self.widget.show_kind(None if is_mixed else value)


class PathRemover(Field):
    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self.widget = tool_button("vector-polyline-remove", "", self._remove, "Remove path")

    def _remove(self) -> None:
        self.subject.change(lambda _: {"path": (), "times": ()}, label="Remove path")


PLAIN_FIELDS: dict[str, Callable[[Subject], Field]] = {"float": Number, "int": Number, "bool": Tick, "choice": Choice}


def made(subject: Subject, make: Callable[[Subject], Field] | None) -> Field:
    field = (make or PLAIN_FIELDS[subject.spec.kind])(subject)
    field.widget.setObjectName(f"things.{subject.name}")
    field.widget.setAccessibleName(field.widget.accessibleName() or subject.label)
    field.widget.setToolTip(tooltip(re.sub(r"\bnull\b", field.unset, subject.spec.help)))
    return field
