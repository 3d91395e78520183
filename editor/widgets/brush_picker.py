"""The brushes by name, for whoever has not learnt their icons."""

from functools import partial

from qtpy.QtWidgets import QGridLayout, QSizePolicy, QToolButton, QWidget

from tonewright.editor.keys import with_key_names
from tonewright.editor.studio import Studio
from tonewright.editor.tools.toolbox import TOOLS
from tonewright.editor.widgets.layout import tool_button

_ROWS = (
    ("raise", "lower", "flatten"),
    ("smooth", "river", "flood"),
    ("drain", "material", "fill"),
    ("road", "scatter", "erase"),
    ("path", "setting", "rub_out"),
)
_SHORT_LABELS = {"material": "Material", "path": "Path", "setting": "Setting"}


class BrushPicker(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._toolbox = studio.toolbox
        self.buttons: dict[str, QToolButton] = {}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 4)
        grid.setSpacing(1)
        for row, names in enumerate(_ROWS):
            for column, name in enumerate(names):
                kind = TOOLS[name]
                help, label = (
                    f"{kind.label} ({kind.key})\n{with_key_names(kind.help)}",
                    _SHORT_LABELS.get(name, kind.label),
                )
                self.buttons[name] = button = tool_button(kind.icon, help, partial(self._choose, name), label)
                button.setCheckable(True)
                button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
                grid.addWidget(button, row, column)
        for signal in (studio.toolbox.changed, studio.document.changed):
            signal.connect(self._refresh)

    def _choose(self, name: str) -> None:
        self._toolbox.choose(name)
        self._refresh()  # a click on the chosen one has unchecked it

    def _refresh(self) -> None:
        self.setEnabled(self._toolbox.shows_world)
        for name, button in self.buttons.items():
            button.setChecked(name == self._toolbox.tool)
