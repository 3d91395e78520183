"""The settings that all of a sheet's clips share."""

import re
from collections.abc import Callable

from qtpy.QtWidgets import QWidget

from tonewright.editor.characters import bone_names
from tonewright.editor.dialogs import tooltip
from tonewright.editor.sheets.setups import Setups
from tonewright.editor.sheets.tick_list import TickList, with_ticks
from tonewright.editor.studio import Studio
from tonewright.editor.widgets.forms.form import field
from tonewright.editor.widgets.forms.number import NumberBar, ScrubBar
from tonewright.editor.widgets.layout import Fold, Segments, check_box, column, labelled, row, tool_button
from tonewright.projects.schema import children, describe
from tonewright.projects.settings.sheets import SheetSetup

_SIZES = (32, 48, 64, 96, 128)
_ZERO_MEANS = {"frame": "By zoom", "frames": "By rate", "zoom": "To fit"}
_STEPS = {"frame": 0.5, "frames": 0.1, "rate": 0.1, "zoom": 0.25}  # for each pixel of a drag
_MOST_ROWS = 7
_SHOWN_ELSEWHERE = {"subject", "clips", "cuts", "hidden", "bones"}


def _words(name: str) -> set[str]:
    return set(re.findall("[a-z]{3,}", name.lower()))


def _fold(title: str, *widgets: QWidget, is_open: bool = True) -> Fold:
    content = QWidget()
    column(content, *widgets)
    return Fold(title, content, is_open)


class Options(QWidget):
    def __init__(self, studio: Studio, setups: Setups) -> None:
        super().__init__()
        self._setups, self._rivals = setups, list[list[str]]()
        self.fields: dict[str, QWidget] = {}
        self._showers: list[Callable[[SheetSetup], None]] = []
        self.sizes = Segments(*((str(size), f"Frames of {size} × {size} pixels") for size in _SIZES))
        self.sizes.chosen.connect(lambda index: setups.change({"frame": _SIZES[index]}))
        self.follows_camera = check_box("Camera's", "Looks down on it as steeply as the scene's camera does.")
        self.follows_camera.clicked.connect(
            lambda follows: setups.change({"pitch": None if follows else studio.project.camera.pitch})
        )
        self.parts = TickList("part", "A part without a tick is left out of this sheet.", _MOST_ROWS)
        self.parts.ticked.connect(self._show_parts)
        self.bones = TickList("bone", "The JSON gives the place of each ticked bone, in every frame.", _MOST_ROWS)
        self.bones.ticked.connect(lambda *ticks: setups.change({"bones": with_ticks(setups.setup.bones, *ticks)}))
        help = "It holds several things in one hand. This leaves out all but one; tick another to swap."
        self.one_each_button = tool_button("sword-cross", help, self._keep_one_each, "Keep one in each hand")
        self.one_each_button.hide()

        def line(*names: str) -> QWidget:
            return row(*map(self._field, names), stretch=None)

        self._parts = _fold("Parts", self.one_each_button, self.parts)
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

    def _show_parts(self, names: list[str], is_shown: bool) -> None:
        self._setups.change({"hidden": with_ticks(self._setups.setup.hidden, names, not is_shown)})

    def _keep_one_each(self) -> None:
        """A sword and a shield, rather than two swords."""
        kept: list[str] = []
        for names in sorted(self._rivals, key=len):
            kept.append(min(names, key=lambda name: len(_words(name) & _words(" ".join(kept)))))
        self._show_parts([name for names in self._rivals for name in names if name not in kept], False)

    def show_rivals(self, rivals: list[list[str]]) -> None:
        self._rivals = rivals
        self.one_each_button.setVisible(bool(rivals))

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
        lost = [name for name in setup.hidden if name not in parts]
        offered = [name for name in parts if model and name not in model.hidden]
        self.parts.show_names(offered, {*parts} - {*setup.hidden}, lost)
        self._parts.setVisible(len(offered) > 1 or bool(setup.hidden))
        self.bones.show_names(bones, setup.bones, [name for name in setup.bones if name not in bones])
        self._bones.setVisible(len(bones) > 1 or bool(setup.bones))
