"""What all fields that take typed numbers share."""

import math

from qtpy.QtGui import QValidator
from qtpy.QtWidgets import QAbstractSpinBox, QDoubleSpinBox, QLineEdit, QStatusBar, QToolTip, QWidget

from tonewright.editor.dialogs import tooltip
from tonewright.editor.style import MESSAGE_MS


def show_message(field: QWidget, message: str) -> None:
    """Shows a message beside the field, and in the status bar if its window has one."""
    QToolTip.showText(field.mapToGlobal(field.rect().bottomLeft()), tooltip(message))
    if bar := field.window().findChild(QStatusBar):
        bar.showMessage(message, MESSAGE_MS)


def clamped(field: QWidget, value: float, low: float, high: float) -> float:
    """Clamps a value to the range, and tells the user if that changed it."""
    kept = min(max(value, low), high)
    if kept != value:
        span = f"it goes from {low:.10g} to {high:.10g}"
        show_message(field, f"{field.accessibleName()}: {value:.10g} is out of range, so {kept:.10g} is used; {span}")
    return kept


def number_in(text: str) -> float | None:
    try:
        value = float(text)
    except ValueError:
        return None
    return None if math.isnan(value) else value


def commit_typing(window: QWidget) -> None:
    """Enters whatever is being typed, as leaving its field would."""
    for entry in window.findChildren(QLineEdit):
        if entry.isModified():
            entry.clearFocus()


def discard_typing(window: QWidget) -> None:
    """Forgets whatever was typed and not yet entered."""
    for entry in window.findChildren(QLineEdit):
        if entry.isModified() or entry.hasFocus():
            while entry.isUndoAvailable():
                entry.undo()
            entry.setModified(False)
            entry.clearFocus()


class SpinBox(QDoubleSpinBox):
    """Clamps an out-of-range number and says so. Qt's spin box would silently drop the digit that exceeds the range."""

    def __init__(self, name: str, low: float, high: float, decimals: int = 0, suffix: str = "") -> None:
        super().__init__(decimals=decimals, minimum=low, maximum=high, suffix=suffix)
        self.setAccessibleName(name)
        self.setKeyboardTracking(False)
        self.setCorrectionMode(QAbstractSpinBox.CorrectionMode.CorrectToPreviousValue)

    def _typed(self, text: str) -> float | None:
        return number_in(text.strip().removesuffix(self.suffix().strip()).replace(",", "." if self.decimals() else ""))

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        value = self._typed(text)
        is_fit = value is not None and self.minimum() <= value <= self.maximum()
        return QValidator.State.Acceptable if is_fit else QValidator.State.Intermediate, text, position

    def valueFromText(self, text: str) -> float:
        value = self._typed(text)
        return self.value() if value is None else value

    def fixup(self, text: str) -> str:
        value = self._typed(text)
        return text if value is None else f"{clamped(self, value, self.minimum(), self.maximum()):.15g}"
