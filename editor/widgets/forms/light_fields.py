"""Fields for a thing's light: its colour, its hours, and numbers that can be left to its kind."""

from functools import partial

from qtpy.QtCore import Qt
from qtpy.QtGui import QColor

from tonewright.editor.bulk_edits import Changes
from tonewright.editor.widgets.colour.picking import ColourButton
from tonewright.editor.widgets.forms.number import MIXED, NumberBar
from tonewright.editor.widgets.forms.thing_fields import Field, Subject
from tonewright.editor.widgets.layout import check_box, row, tool_button
from tonewright.projects.settings.things import Thing

_NIGHT = (18.0, 6.0)


class Tint(Field):
    widget: ColourButton

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self.widget = ColourButton(subject.studio, "", self.set, is_tint=True)
        self.widget.setAccessibleName(subject.label)

    def show_value(self, value: str, is_mixed: bool) -> None:
        self.widget.show_colour(QColor(value))
        self.widget.setText(MIXED if is_mixed else value)


class Automatic(Field):
    """A number that reads Auto until it is given one."""

    unset = "Auto"

    def __init__(self, subject: Subject, high: float) -> None:
        super().__init__(subject)
        self.bar = NumberBar(subject.label, 0, high, self.spec.unit)
        self.bar.setMinimumWidth(70)
        self.bar.asked.connect(self.set)
        self.reset_button = tool_button("restore", "Back to Auto, which suits its kind", lambda: self.set(None))
        self.reset_button.setFixedSize(22, 22)
        self.widget = row(self.bar, self.reset_button)
        self.widget.setAccessibleName(self.spec.label)

    def show_value(self, value: float | None, is_mixed: bool) -> None:
        self.bar.is_mixed, self.bar.zero_text = is_mixed, "Auto" if value is None else ""
        self.bar.show_value(value or 0)
        self.reset_button.setVisible(is_mixed or value is not None)


class Hours(Field):
    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self.tick = check_box("Timed", "Lights it only between two hours. Otherwise it shines all day.")
        self.tick.clicked.connect(self._switch)
        self.bars = [NumberBar(label, 0, 24, "h") for label in ("From", "Until")]
        for end, bar in enumerate(self.bars):
            bar.decimals = 1
            bar.setMinimumWidth(70)
            bar.asked.connect(partial(self._set_end, end))
        self.widget = row(self.tick, row(*self.bars, stretch=None), stretch=1)

    def _switch(self) -> None:
        is_timed, self._shown = self.tick.checkState() != Qt.CheckState.Unchecked, None
        self.subject.change(lambda thing: {"light_hours": (thing.light_hours or _NIGHT) if is_timed else None})

    def _set_end(self, end: int, hour: float, gesture: object) -> None:
        def changes(thing: Thing) -> Changes:
            return {"light_hours": [hour if n == end else old for n, old in enumerate(thing.light_hours or _NIGHT)]}

        self.subject.change(changes, gesture)

    def show_value(self, value: tuple[float, float] | None, is_mixed: bool) -> None:
        state = Qt.CheckState.Checked if value else Qt.CheckState.Unchecked
        self.tick.setCheckState(Qt.CheckState.PartiallyChecked if is_mixed else state)
        self.tick.setTristate(is_mixed)
        for bar, hour in zip(self.bars, value or _NIGHT, strict=True):
            bar.is_mixed = is_mixed
            bar.setEnabled(is_mixed or value is not None)
            bar.show_value(hour)
