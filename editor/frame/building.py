"""The commands and the options of the tools that build a scene."""

from collections.abc import Callable, Iterator
from functools import partial

from qtpy.QtCore import QSize, Qt
from qtpy.QtGui import QAction
from qtpy.QtWidgets import QHBoxLayout, QSizePolicy, QStatusBar, QToolButton, QWidget

from tonewright.editor.frame.commands import Command
from tonewright.editor.keys import with_key_names
from tonewright.editor.studio import Studio
from tonewright.editor.tools import things
from tonewright.editor.tools.toolbox import BUILDING_TOOLS, TOOLS, Toolbox
from tonewright.editor.widgets.forms.number import NumberBar
from tonewright.editor.widgets.layout import hint

_HANDLES = {"move": ("W", "axis-arrow"), "turn": ("A", "rotate-orbit"), "scale": ("S", "resize")}
_HEIGHT = 22
_MENU, _OPTIONS = "&Build", "&Build/&Options"


def selection_commands(studio: Studio) -> Iterator[Command]:
    toolbox = studio.toolbox

    def on_selection(
        name: str, title: str, act: Callable[[Toolbox], object], key: str, starts: bool = False
    ) -> Command:
        run = partial(act, toolbox)
        return Command(name, title, _MENU, run, (key,), starts_group=starts, is_enabled=lambda: bool(toolbox.selection))

    def can_turn() -> bool:
        return toolbox.tool == "place" or bool(toolbox.selection)

    def frame() -> None:
        studio.navigation.frame(toolbox.selection or range(len(studio.project.things)))

    yield Command("select_all", "Select &all", _MENU, partial(things.select_all, toolbox), ("Ctrl+A",))
    yield Command("frame", "&Frame the selection", _MENU, frame, ("Shift+F",))
    yield on_selection("cut_things", "Cu&t", things.cut_selected, "Ctrl+X", True)
    yield on_selection("copy_things", "&Copy", things.copy_selected, "Ctrl+C")
    yield on_selection("duplicate", "&Duplicate", things.duplicate_selected, "Ctrl+D")
    yield on_selection("delete", "D&elete", things.delete_selected, "Del")
    yield on_selection("drop", "Drop to the &surface", things.drop_selected, "End", True)
    for name, title, key, run in (
        ("quarter_left", "A quarter &anticlockwise", ",", lambda: things.turn_by(toolbox, 90)),
        ("quarter_right", "A quarter &clockwise", ".", lambda: things.turn_by(toolbox, -90)),
        ("step_left", "One step a&nticlockwise", "<", lambda: things.turn_by(toolbox, toolbox.building.angle_size)),
        ("step_right", "One step c&lockwise", ">", lambda: things.turn_by(toolbox, -toolbox.building.angle_size)),
    ):
        yield Command(name, title, f"{_MENU}/Tu&rn", run, (key,), is_enabled=can_turn)
    yield from _option_commands(toolbox)
    yield on_selection("fit_grid", "Fit the &grid to the selection", things.fit_grid, "Shift+H")


def _option_commands(toolbox: Toolbox) -> Iterator[Command]:
    def use_handles(mode: str) -> None:
        toolbox.set_building(handles=mode)
        toolbox.choose("select")

    def has_handles(mode: str) -> bool:
        return toolbox.building.handles == mode

    def switch(
        name: str, title: str, keys: tuple[str, ...], icon: str, read: Callable[[], object], write: Callable[..., None]
    ) -> Command:
        def is_on() -> bool:
            return bool(getattr(read(), option))

        option = name.removeprefix("random_")
        return Command(name, title, _OPTIONS, lambda: write(**{option: not is_on()}), keys, icon, is_checked=is_on)

    for mode, (key, icon) in _HANDLES.items():
        yield Command(
            f"handles.{mode}",
            f"{mode.capitalize()} handles",
            _MENU,
            partial(use_handles, mode),
            (key,),
            icon,
            starts_group=mode == "move",
            is_checked=partial(has_handles, mode),
        )
    building, variety = (lambda: toolbox.building, toolbox.set_building), (toolbox.variety, toolbox.set_variety)
    yield switch("snaps_to_grid", "Snap to the &grid", ("Shift+G",), "grid", *building)
    yield switch("snaps_angle", "Snap &angles", ("Shift+A",), "angle-acute", *building)
    yield switch("random_turn", "Place with a random &turn", (), "dice-multiple-outline", *variety)
    yield switch("random_size", "Place with a random &size", (), "chart-bubble", *variety)


class BuildingBar(QWidget):
    """It lies in the status bar, so that the picture stays still as it comes and goes."""

    def __init__(self, studio: Studio, actions: dict[str, QAction], status: QStatusBar) -> None:
        super().__init__()
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 14, 0)
        layout.setSpacing(2)
        self._toolbox, self._actions = studio.toolbox, actions
        self.numbers = {
            "grid_size": NumberBar("Grid", things.SMALLEST_GRID, things.LARGEST_GRID, "m"),
            "angle_size": NumberBar("", 1, 90, "°", is_whole=True),
            "spacing": NumberBar("Every", 0, 20, "m"),
        }
        self.numbers["grid_size"].setToolTip("The grid's spacing. Shift+H fits it to the selected piece.")
        self.numbers["angle_size"].setToolTip("The step of turns, and of a row's direction.")
        self.numbers["angle_size"].setAccessibleName("Angle")
        self.numbers["spacing"].setToolTip("From one copy to the next. At 0 they lie end to end.")
        self.numbers["spacing"].zero_text = "length"
        self._shown_with: dict[QWidget, tuple[str, ...]] = {}
        for tools, names in (
            (("select",), [f"handles.{mode}" for mode in _HANDLES]),
            (("place",), ["random_turn", "random_size"]),
            (("repeat",), ["spacing"]),
            (BUILDING_TOOLS, ["snaps_to_grid", "grid_size", "snaps_angle", "angle_size"]),
        ):
            for name in names:
                widget = self.numbers.get(name) or self._button(name)
                widget.setFixedHeight(_HEIGHT)
                layout.addWidget(widget)
                self._shown_with[widget] = tools
        for name, bar in self.numbers.items():
            bar.asked.connect(partial(self._set, name))
            bar.setFixedWidth(bar.minimumWidth())
        self._advice = hint("")
        self._advice.setWordWrap(False)
        self._advice.setIndent(4)
        self._advice.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        status.addWidget(self._advice, 1)
        status.insertPermanentWidget(1, self)
        status.setFixedHeight(_HEIGHT + 5)
        # Qt hides it for a message only if it is already on show, and would otherwise draw one over the other.
        status.messageChanged.connect(lambda text: self._advice.setHidden(bool(text)))
        studio.toolbox.changed.connect(self._refresh)
        self._refresh()

    def _button(self, name: str) -> QToolButton:
        button = QToolButton(autoRaise=True)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        button.setIconSize(QSize(16, 16))
        button.setDefaultAction(self._actions[name])
        return button

    def _set(self, name: str, value: float, _gesture: object) -> None:
        switch = {"grid_size": {"snaps_to_grid": True}, "angle_size": {"snaps_angle": True}}.get(name, {})
        self._toolbox.set_building(**{name: value}, **switch)

    def _refresh(self) -> None:
        tool = self._toolbox.tool
        self.setVisible(tool in BUILDING_TOOLS)
        self._advice.setText(with_key_names(TOOLS[tool].help) if tool in BUILDING_TOOLS else "")
        for widget, tools in self._shown_with.items():
            widget.setVisible(tool in tools)
        for name, bar in self.numbers.items():
            bar.show_value(getattr(self._toolbox.building, name))
