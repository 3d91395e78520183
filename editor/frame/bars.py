"""The toolbar and the status bar."""

from qtpy.QtCore import QSize, Qt
from qtpy.QtGui import QAction, QMouseEvent
from qtpy.QtWidgets import QLabel, QMenu, QSlider, QStatusBar, QStyle, QToolBar, QToolButton, QWidget

from tonewright.editor.dialogs import tooltip
from tonewright.editor.frame.commands import VIEW_LABELS
from tonewright.editor.frame.workspaces import WORKSPACES
from tonewright.editor.studio import Studio
from tonewright.editor.style import MESSAGE_MS, WARNING
from tonewright.editor.tools.toolbox import TOOLS
from tonewright.editor.widgets.colour.theme_box import ThemeBox
from tonewright.editor.widgets.forms.entry import SpinBox
from tonewright.editor.widgets.forms.fields import Binding, ChoiceBox
from tonewright.editor.widgets.layout import tool_button
from tonewright.projects.limits import MAX_SECONDS
from tonewright.world.overlays.sheet import picture_box

_MESSAGE_MARGIN = 24  # pixels
_SCRUB_SECONDS = 60.0  # where the project has no loop
_SCRUB_STEPS = 100  # slider steps to a second


class _Scrubber(QSlider):
    """Spans the loop or, with none, the current minute."""

    def __init__(self, studio: Studio) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._studio = studio
        self.setToolTip("Scrub through time")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMinimumWidth(50)
        self.setSingleStep(_SCRUB_STEPS // 10)
        self.setPageStep(_SCRUB_STEPS)
        self.actionTriggered.connect(self._scrub)
        studio.playback.moved.connect(self._follow)
        studio.document.changed.connect(self._follow)

    @property
    def _span(self) -> float:
        return self._studio.project.time.loop or _SCRUB_SECONDS

    def _follow(self) -> None:
        self.setMaximum(max(round(self._span * _SCRUB_STEPS) - 1, 0))
        self.setValue(round(self._studio.playback.time % self._span * _SCRUB_STEPS))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setSliderPosition(
            QStyle.sliderValueFromPosition(0, self.maximum(), round(event.position().x()), self.width())
        )
        super().mousePressEvent(event)  # Qt now finds the handle under the pointer, and starts dragging it

    def _scrub(self) -> None:
        playback = self._studio.playback
        position = self.sliderPosition()
        playback.set_playing(False)
        playback.seek(playback.time // self._span * self._span + position / _SCRUB_STEPS)


class _TimeBox(SpinBox):
    def __init__(self, studio: Studio) -> None:
        super().__init__("Time", 0, MAX_SECONDS, 2, " s")
        self._playback = studio.playback
        self.setButtonSymbols(SpinBox.ButtonSymbols.NoButtons)
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.setFixedWidth(72)
        self.setObjectName("time.moment")
        self.setToolTip("The moment shown")
        self.valueChanged.connect(self._seek)
        self.editingFinished.connect(self.clearFocus)
        self._playback.moved.connect(self._follow)

    def _seek(self, seconds: float) -> None:
        self._playback.set_playing(False)
        self._playback.seek(seconds)

    def _follow(self) -> None:
        if not (self.hasFocus() and self._playback.is_playing):
            self.blockSignals(True)
            self.setValue(self._playback.time)
            self.blockSignals(False)


def _workspace_button(action: QAction) -> QToolButton:
    button = QToolButton()
    button.setObjectName("workspace")
    button.setDefaultAction(action)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return button


def _variants_button(menu: QMenu) -> QToolButton:
    help = "Keep day, dusk, night or any other version of this look, and see them side by side"
    button = tool_button("layers-triple-outline", help, lambda: None, "Variants")
    button.setObjectName("variants")
    button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    button.setMenu(menu)
    return button


class ToolBar(QToolBar):
    def __init__(self, studio: Studio, actions: dict[str, QAction], variants: QMenu, search: QWidget) -> None:
        super().__init__("Toolbar", movable=False)
        self.setObjectName("toolbar")
        self.setIconSize(QSize(18, 18))
        self.toggleViewAction().setVisible(False)
        self.scrubber = _Scrubber(studio)
        self.time_box = _TimeBox(studio)
        self.time_controls: list[QAction | QWidget] = [actions["rewind"], actions["play"], self.scrubber, self.time_box]
        self.workspaces = {name: _workspace_button(actions[f"workspace.{name}"]) for name in WORKSPACES}
        self.variants_button = _variants_button(variants)
        theme = ThemeBox(studio)
        theme.setMinimumContentsLength(8)
        groups: list[list[str | QWidget]] = [
            ["open", "save", "export"],
            ["undo", "redo"],
            ["roll", theme, ChoiceBox(Binding(studio, ("look", "kind")))],
            ["turn_left", "turn_right", "home", "perspective"],
            ["tiles", "wipe", self.variants_button],
            ["rewind", "play", self.scrubber, self.time_box],
            [search, *self.workspaces.values()],
        ]
        for index, group in enumerate(groups):
            if index:
                self.addSeparator()
            for item in group:
                if isinstance(item, str):
                    self.addAction(actions[item])
                else:
                    self.addWidget(item)
        self._studio = studio
        self._world_actions = [actions[f"tool.{name}"] for name in TOOLS if name != "pan"]
        studio.document.changed.connect(self._offer_world_tools)

    def _offer_world_tools(self) -> None:
        for action in self._world_actions:
            action.setEnabled(self._studio.toolbox.shows_world)


class ToolStrip(QToolBar):
    def __init__(self, actions: dict[str, QAction]) -> None:
        super().__init__("Tools", movable=False)
        self.setObjectName("tools")
        self.setIconSize(QSize(18, 18))
        self.toggleViewAction().setVisible(False)
        for name, kind in TOOLS.items():
            if kind.starts_group:
                self.addSeparator()
            self.addAction(actions[f"tool.{name}"])


class StatusBar(QStatusBar):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self.setSizeGripEnabled(False)
        self.figures, self.autosave = QLabel(), QLabel("Autosave failed")
        self.autosave.setStyleSheet(f"color: {WARNING}; padding: 0 12px")
        self.addPermanentWidget(self.autosave)
        self.autosave.hide()
        self.addPermanentWidget(self.figures)
        studio.announced.connect(self._announce)
        self.messageChanged.connect(self._make_room)
        studio.viewport.measured.connect(self._refresh)
        studio.worlds.ready.connect(self._refresh)
        studio.worlds.started.connect(self._refresh, Qt.ConnectionType.QueuedConnection)

    def _announce(self, text: str) -> None:
        self.showMessage(text.replace("\n", "; "), MESSAGE_MS)

    def _make_room(self, message: str) -> None:
        """The figures give way to a long message, and its tooltip has whatever is still cut off."""
        room = self.width() - self.figures.sizeHint().width() - _MESSAGE_MARGIN
        self.figures.setVisible(not message or self.fontMetrics().horizontalAdvance(message) < room)
        self.setToolTip(tooltip(message) if message else "")

    def show_autosave(self, problem: str) -> None:
        """Shows a warning label for as long as autosaves fail. An empty `problem` hides it."""
        if problem and self.autosave.isHidden():
            self._announce(f"Autosave failed: {problem}")
        self.autosave.setToolTip(tooltip(f"{problem}\nA crash would lose your unsaved changes, so save often."))
        self.autosave.setVisible(bool(problem))

    def _refresh(self) -> None:
        viewport = self._studio.viewport
        framing = viewport.framing()
        size = framing.shot.frame or framing.shot.size
        width, height = (side // framing.scale for side in picture_box(self._studio.project, size)[2:])
        parts = []
        if self._studio.worlds.is_busy:
            parts.append("Building the world…")
        if viewport.chosen_renderer == "flat":
            parts.append("Flat renderer")
        if viewport.view != "final":
            parts.append(VIEW_LABELS[viewport.view])
        parts.append(f"{width} × {height} pixels at {framing.scale * viewport.magnification:.2g}×")
        if self._studio.toolbox.shows_world:
            parts.append(f"{size[0] / framing.pixels_per_metre:.0f} m across")
        else:
            parts.append("Source is a picture: world tools are off")
        parts.append(f"{viewport.frame_seconds * 1000:.1f} ms a frame " if viewport.frame_seconds else "Preparing… ")
        self.figures.setText("    ·    ".join(parts))
