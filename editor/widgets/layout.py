"""Small pieces that panels are laid out with."""

from collections.abc import Callable

from qtpy.QtCore import QSize, Qt, Signal
from qtpy.QtGui import QWheelEvent
from qtpy.QtWidgets import (
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QListWidget,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from tonewright.editor.dialogs import tooltip
from tonewright.editor.style import icon

_LONGEST_WORD = 100  # pixels


def column(owner: QWidget, *widgets: QWidget, margin: int = 0) -> QVBoxLayout:
    layout = QVBoxLayout(owner)
    layout.setContentsMargins(margin, margin // 4, margin, margin)
    layout.setSpacing(3)
    for widget in widgets:
        layout.addWidget(widget)
    return layout


def panel_column(panel: QWidget, *widgets: QWidget) -> None:
    column(panel, *widgets, margin=8).addStretch(1)


def dialog_column(dialog: QWidget, *widgets: QWidget) -> None:
    column(dialog, *widgets).setContentsMargins(12, 12, 12, 12)


def row(*widgets: QWidget, stretch: int | None = 0) -> QWidget:
    """The widget at index `stretch` takes the spare width; with None, they share it."""
    holder = QWidget()
    layout = QHBoxLayout(holder)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(3)
    for index, widget in enumerate(widgets):
        layout.addWidget(widget, int(stretch in (index, None)))
    return holder


def name_controls(controls: dict[str, QWidget]) -> None:
    """The search box finds a control by its name, which is its setting's if it has one."""
    for name, control in controls.items():
        control.setObjectName(name)


def check_box(text: str, help: str) -> QCheckBox:
    box = QCheckBox(text)
    box.setToolTip(tooltip(help))
    box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return box


def plain_label(text: str) -> QLabel:
    return QLabel(text, textFormat=Qt.TextFormat.PlainText)


def labelled(text: str, widget: QWidget) -> QWidget:
    label = plain_label(text)
    label.setIndent(7)
    label.setMinimumWidth(84)
    return row(label, widget, stretch=1)


class _Hint(QLabel):
    def minimumSizeHint(self) -> QSize:
        """Qt's is as wide as the longest word, so one long name would widen a panel."""
        size = super().minimumSizeHint()
        return QSize(min(size.width(), _LONGEST_WORD), size.height()) if self.wordWrap() else size


def hint(text: str) -> QLabel:
    label = _Hint(text, textFormat=Qt.TextFormat.PlainText)
    label.setObjectName("hint")
    label.setWordWrap(True)
    return label


def notice(over: QWidget) -> QLabel:
    """A hint in the middle of an empty list."""
    label = hint("")
    label.setAlignment(Qt.AlignmentFlag.AlignCenter)
    label.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    column(over, label)
    return label


def search_box(prompt: str, help: str) -> QLineEdit:
    box = QLineEdit(placeholderText=prompt, clearButtonEnabled=True)
    box.setAccessibleName(prompt)
    box.setToolTip(tooltip(help))
    box.returnPressed.connect(box.clearFocus)  # which gives the keys back to the tools
    return box


def tool_button(icon_name: str, help: str, run: Callable[[], object], text: str = "") -> QToolButton:
    button = QToolButton()
    button.setIcon(icon(icon_name))
    button.setText(text)
    button.setToolTip(tooltip(help))
    button.setAccessibleName(text or help)
    if text:
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.clicked.connect(lambda: run())
    return button


def fit_rows(rows: QListWidget, most: int) -> None:
    """Sizes a list to fit its rows, up to `most` of them, and hides it when empty."""
    rows.setVisible(rows.count() > 0)
    rows.setFixedHeight(sum(map(rows.sizeHintForRow, range(min(rows.count(), most)))) + 2)


class ComboBox(QComboBox):
    """Lets the wheel scroll its panel, and leaves the keys to the viewport after a click."""

    def __init__(self, characters: int = 8) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(characters)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Fold(QWidget):
    """A heading that shows or hides what is under it."""

    def __init__(self, title: str, content: QWidget, is_open: bool = True) -> None:
        super().__init__()
        self.heading = QToolButton()
        self.heading.setObjectName("fold")
        self.heading.setText(title)
        self.heading.setCheckable(True)
        self.heading.setChecked(is_open)
        self.heading.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.heading.setIconSize(QSize(14, 14))
        self.heading.setMinimumHeight(20)  # a panel that has just grown is squeezed until its scroll area follows
        self.heading.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._content = content
        column(self, self.heading, content)
        self.heading.toggled.connect(self._show)
        self._show(is_open)

    def _show(self, is_open: bool) -> None:
        self.heading.setIcon(icon("chevron-down" if is_open else "chevron-right"))
        self._content.setVisible(is_open)


class Segments(QWidget):
    """A few buttons side by side, of which one is down. Takes each one's text and tooltip."""

    chosen = Signal(int)

    def __init__(self, *options: tuple[str, str]) -> None:
        super().__init__()
        self.buttons = [QToolButton() for _ in options]
        group, layout = QButtonGroup(self), QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(1)
        for index, (button, (text, help)) in enumerate(zip(self.buttons, options, strict=True)):
            button.setText(text)
            button.setToolTip(tooltip(help))
            button.setCheckable(True)
            button.setObjectName("segment")
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            group.addButton(button, index)
            layout.addWidget(button)
        group.idClicked.connect(self.chosen)

    def show_choice(self, index: int) -> None:
        self.buttons[index].setChecked(True)
