"""The settings that all of a sheet's clips share."""

from collections.abc import Callable

from qtpy.QtWidgets import QWidget

from tonewright.editor.characters import bone_names
from tonewright.editor.dialogs import tooltip
from tonewright.editor.sheets.setups import Setups
from tonewright.editor.studio import Studio
from tonewright.editor.widgets.forms.form import field
from tonewright.editor.widgets.forms.number import NumberBar, ScrubBar
from tonewright.editor.widgets.layout import Fold, Segments, check_box, column, labelled, row, tool_button
from tonewright.editor.widgets.lists.part_list import PartList
from tonewright.editor.widgets.lists.tick_list import TickList, with_ticks
from tonewright.exchange.exports.sheets.subject import hidden_parts
from tonewright.projects.schema import children, describe
from tonewright.projects.settings.sheets import SheetSetup

_SIZES = (32, 48, 64, 96, 128)
_ZERO_MEANS = {"frame": "By zoom", "frames": "By rate", "zoom": "To fit"}
_STEPS = {"frame": 0.5, "frames": 0.1, "rate": 0.1, "zoom": 0.25}  # for each pixel of a drag
_MOST_ROWS = 7
_SHOWN_ELSEWHERE = {"subject", "clips", "cuts", "hidden", "shown", "eyes", "bones"}


def _fold(title: str, *widgets: QWidget, is_open: bool = True) -> Fold:
    content = QWidget()
    column(content, *widgets)
    return Fold(title, content, is_open)


class Options(QWidget):
    def __init__(self, studio: Studio, setups: Setups) -> None:
        super().__init__()
        self._setups = setups
        self.fields: dict[str, QWidget] = {}
        self._showers: list[Callable[[SheetSetup], None]] = []
        self.sizes = Segments(*((str(size), f"Frames of {size} × {size} pixels") for size in _SIZES))
        self.sizes.chosen.connect(lambda index: setups.change({"frame": _SIZES[index]}))
        self.follows_camera = check_box("Camera's", "Looks down on it as steeply as the scene's camera does.")
        self.follows_camera.clicked.connect(
            lambda follows: setups.change({"pitch": None if follows else studio.project.camera.pitch})
        )
        self.parts = PartList("A part without a tick is left out of this sheet. The scene is not changed.")
        self.parts.ticked.connect(setups.show_parts)
        self.bones = TickList("bone", "The JSON gives the place of each ticked bone, in every frame.", _MOST_ROWS)
        self.bones.ticked.connect(lambda *ticks: setups.change({"bones": with_ticks(setups.setup.bones, *ticks)}))
        help = "For a model that has none. Click where one belongs, and the other is put opposite."
        self.eyes_button = tool_button("eye-plus-outline", help, lambda: None, "Place eyes")
        self.eyes_button.setCheckable(True)
        self.no_eyes_button = tool_button("eye-remove-outline", "Remove the eyes", lambda: setups.change({"eyes": ()}))

        def line(*names: str) -> QWidget:
            return row(*map(self._field, names), stretch=None)

        self._parts = _fold("Parts", self.parts)
        self._bones = _fold("Places of bones", self.bones, is_open=False)
        folds = (
            _fold(
                "Frames",
                self.sizes,
                line("frame"),
                line("directions"),
                row(self._field("pitch"), self.follows_camera),
                line("rate"),
                line("frames"),
                line("outline"),
                line("in_place", "clean_up", "steady"),
                row(self.eyes_button, QWidget(), self.no_eyes_button, stretch=1),
            ),
            self._parts,
            _fold(
                "Files",
                line("layout"),
                line("normals", "depth"),
                line("emission", "shadow"),
                line("godot", "aseprite"),
                line("gifs", "numbered"),
            ),
            self._bones,
        )
        rest = [spec.path for spec in children((), SheetSetup) if spec.path not in {*self.fields, *_SHOWN_ELSEWHERE}]
        scale = field(studio, "export.scale")
        assert isinstance(scale, NumberBar)
        scale.zero_text = "Auto"
        column(self, *folds, _fold("More", *map(line, rest), scale, is_open=False)).addStretch(1)

    def _field(self, name: str) -> QWidget:
        spec, change = describe((name,), SheetSetup), self._setups.change
        if spec.kind == "bool":
            tick = self.fields[name] = check_box(spec.label, spec.help)
            tick.clicked.connect(lambda is_ticked: change({name: is_ticked}))
            self._showers.append(lambda setup: tick.setChecked(getattr(setup, name)))
            return tick
        if spec.kind == "choice":
            segments = self.fields[name] = Segments(*((each.capitalize(), spec.help) for each in spec.choices))
            segments.chosen.connect(lambda index: change({name: spec.choices[index]}))
            self._showers.append(lambda setup: segments.show_choice(spec.choices.index(getattr(setup, name))))
            return labelled(spec.label, segments)
        span, is_whole = (0, 90) if name == "pitch" else (spec.low or 0, spec.high or 0), spec.kind == "int"
        bar = self.fields[name] = (
            ScrubBar(spec.label, *span, spec.unit, _STEPS[name], 0)
            if name in _STEPS
            else NumberBar(spec.label, *span, spec.unit, is_whole)
        )
        bar.zero_text = _ZERO_MEANS.get(name, "")
        bar.setToolTip(tooltip(spec.help.replace("; null is the camera's", "")))
        bar.asked.connect(lambda value, gesture: change({name: round(value) if is_whole else value}, gesture))

        def show(setup: SheetSetup) -> None:
            value = getattr(setup, name)
            bar.show_value(self._setups.document.project.camera.pitch if value is None else value)

        self._showers.append(show)
        return bar

    def refresh(self) -> None:
        setup, model, asset = self._setups.setup, self._setups.model, self._setups.asset
        for show in self._showers:
            show(setup)
        for button, size in zip(self.sizes.buttons, _SIZES, strict=True):
            button.group().setExclusive(False)  # any other size leaves them all up
            button.setChecked(size == setup.frame)
        self.follows_camera.setChecked(setup.pitch is None)
        self.fields["rate"].setEnabled(not setup.frames)
        parts, bones = ([part.name for part in asset.parts], bone_names(asset)) if asset else ([], [])
        lost = [name for name in (*setup.hidden, *setup.shown) if name not in parts]
        self.parts.show_parts(asset, hidden_parts(model, setup) if model else setup.hidden, lost)
        self._parts.setVisible(len(parts) > 1 or bool(setup.hidden or setup.shown))
        self.eyes_button.setEnabled(asset is not None)
        self.no_eyes_button.setVisible(bool(setup.eyes))
        self.bones.show_names(bones, setup.bones, [name for name in setup.bones if name not in bones])
        self._bones.setVisible(len(bones) > 1 or bool(setup.bones))
