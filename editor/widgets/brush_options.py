"""The options of the selected tool."""

from functools import partial

from qtpy.QtWidgets import QWidget

from tonewright.editor.dialogs import tooltip
from tonewright.editor.keys import with_key_names
from tonewright.editor.studio import Studio
from tonewright.editor.tools.choices import choice_of, split_choice
from tonewright.editor.tools.toolbox import TOOLS
from tonewright.editor.widgets.colour.theme_box import ThemeBox
from tonewright.editor.widgets.forms.number import NumberBar
from tonewright.editor.widgets.layout import ComboBox, check_box, column, hint, plain_label, row
from tonewright.editor.widgets.sprite_box import SpriteBox
from tonewright.editor.widgets.swatches import Swatches
from tonewright.projects.schema import describe
from tonewright.projects.settings.project import PAINTABLE
from tonewright.world.brushes.brush import Brush, wanted_value


class BrushOptions(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio, self._toolbox = studio, studio.toolbox
        self._title = plain_label("")
        self._help = hint("")
        self._title.setStyleSheet("font-weight: bold")
        self.numbers = {name: self._number(name) for name in ("size", "strength", "softness", "level", "value")}
        self.from_start = check_box("Where I start", "Flatten to the level at which each stroke begins.")
        self.sprite = SpriteBox(studio)
        self.parameter = ComboBox()
        self.kind = SpriteBox(studio)
        self.kind.chosen.connect(self._toolbox.set_kind)
        for path in PAINTABLE:
            self.parameter.addItem(describe(tuple(path.split("."))).label, path)
        self._second = row(plain_label(" Second theme "), ThemeBox(studio, "second"), stretch=1)
        parameter = QWidget()
        column(parameter, self.parameter, self._second, self.numbers["value"])
        self._options: dict[str, QWidget] = {
            "sprite": self.sprite,
            "kind": self.kind,
            "material": Swatches(studio, 5),
            "parameter": parameter,
            **{name: self.numbers[name] for name in ("size", "strength", "softness")},
            "level": row(self.numbers["level"], self.from_start),
        }
        column(self, self._title, self._help, *self._options.values())

        toolbox = self._toolbox
        self.from_start.clicked.connect(
            lambda ticked: toolbox.set(level=None if ticked else self.numbers["level"].value)
        )
        self.sprite.chosen.connect(self._choose_sprite)
        self.parameter.activated.connect(lambda index: toolbox.set(parameter=PAINTABLE[index], value=None))
        toolbox.changed.connect(self.refresh)

    def _choose_sprite(self, name: str | None) -> None:
        self._toolbox.select(None)  # so that the next path is for a new one
        kind, model = split_choice(name or "")
        self._toolbox.set(sprite=None if model else kind or None, model=model)

    def _number(self, name: str) -> NumberBar:
        spec = describe((name,), Brush)
        bar = NumberBar(spec.label, spec.low or 0, spec.high or 1, spec.unit, is_whole=name == "level")
        bar.setToolTip(tooltip(spec.help))
        bar.asked.connect(partial(self._set, name))
        return bar

    def _set(self, name: str, value: float, _gesture: object) -> None:
        self._toolbox.set(**{name: round(value) if name == "level" else value})

    def refresh(self) -> None:
        kind, brush = TOOLS[self._toolbox.tool], self._toolbox.brush
        self._title.setText(kind.label)
        self._help.setText(with_key_names(kind.help))
        for name, widget in self._options.items():
            widget.setVisible(name in kind.options)
        for name in ("size", "strength", "softness", "level"):
            if (value := getattr(brush, name)) is not None:
                self.numbers[name].show_value(value)
        self.from_start.setChecked(brush.level is None)
        if "sprite" in kind.options:
            choice = choice_of("model", brush.model) if brush.model else brush.sprite
            tool = self._toolbox.tool
            self.sprite.show_sprite(choice, offers_all=tool == "erase", offers_models=tool != "path")
        if "kind" in kind.options:
            self.kind.show_sprite(self._toolbox.kind, offers_props=True)
        spec = describe(tuple(brush.parameter.split(".")))
        self.parameter.setCurrentIndex(PAINTABLE.index(brush.parameter))
        self.parameter.setToolTip(tooltip(spec.help))
        self._second.setVisible(spec.keys[0] == "theme")
        self.numbers["value"].set_range("Paint toward", spec.low or 0, spec.high or 0, spec.unit)
        self.numbers["value"].show_value(wanted_value(self._studio.project, brush))
