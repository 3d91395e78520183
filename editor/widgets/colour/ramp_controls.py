"""The controls of one ramp, whether the theme's or the user's own."""

from collections.abc import Callable

from qtpy.QtCore import Signal
from qtpy.QtGui import QIcon, QPainter, QPixmap
from qtpy.QtWidgets import QWidget

from tonewright.editor.dialogs import ask_name, reporting
from tonewright.editor.studio import Studio
from tonewright.editor.widgets.colour.colour_bars import colour_tracks
from tonewright.editor.widgets.forms.fields import Binding, NumberField
from tonewright.editor.widgets.images import to_colour
from tonewright.editor.widgets.layout import column, row, tool_button
from tonewright.projects.edits import value_at
from tonewright.projects.ramp_edits import with_ramp_renamed, without_ramp
from tonewright.projects.schema import ANY_KEY, Keys
from tonewright.projects.settings.life import RAMP_NAMES
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.theme import Ramp
from tonewright.world.arrays import Bytes
from tonewright.world.colour.ramps import ramp_colours, theme_ramps
from tonewright.world.colour.spaces import to_bytes


def ramp_label(name: str) -> str:
    return name.capitalize() if name in RAMP_NAMES else name


def ramp_keys(project: Project, name: str) -> Keys:
    """One that is gone, as after an undo, gives the ground's."""
    if name in project.ramps:
        return ("ramps", name)
    return ("themes", project.theme_name, "ramps", name if name in RAMP_NAMES else RAMP_NAMES[0])


def ramp_steps(project: Project) -> dict[str, Bytes]:
    """Of every named ramp, in plain daylight."""
    theme = project.active_theme
    own = {name: ramp_colours(ramp, theme.hue_drift) for name, ramp in project.ramps.items()}
    return {name: to_bytes(steps) for name, steps in (theme_ramps(theme, project.seed) | own).items()}


def ramp_icon(steps: Bytes) -> QIcon:
    picture = QPixmap(8 * len(steps), 14)
    with QPainter(picture) as painter:
        for place, colour in enumerate(steps):
            painter.fillRect(8 * place, 0, 8, 14, to_colour(colour))
    icon = QIcon(picture)
    icon.addPixmap(picture, QIcon.Mode.Selected)  # or Qt would tint it
    return icon


class RampControls(QWidget):
    """`name` gives the ramp that they are for. Their owner finds places for the two buttons."""

    renamed = Signal(str)

    def __init__(self, studio: Studio, name: Callable[[], str]) -> None:
        super().__init__()
        self._studio, self._name = studio, name
        self.fields = {each: self._field(each) for each in ("hue", "saturation", "dark", "light", "steps")}
        hue, saturation, dark, light, steps = self.fields.values()
        column(self, row(hue, saturation, stretch=None), row(dark, light, stretch=None), steps)
        self.rename_button = tool_button("pencil-outline", "Rename this ramp", self._rename)
        self.remove_button = tool_button("delete-outline", "Delete this ramp", self._remove)

    @property
    def keys(self) -> Keys:
        return ramp_keys(self._studio.project, self._name())

    @property
    def ramp(self) -> Ramp:
        ramp: Ramp = value_at(self._studio.project, self.keys)
        return ramp

    def _field(self, setting: str) -> NumberField:
        declared = ("themes", ANY_KEY, "ramps", RAMP_NAMES[0], setting)
        return NumberField(Binding(self._studio, declared, lambda: (*self.keys, setting)))

    def refresh(self) -> None:
        fields, ramp = self.fields, self.ramp
        fields["hue"].track, fields["saturation"].track, lightness = colour_tracks(ramp.hue, ramp.saturation)
        fields["dark"].track = fields["light"].track = lightness
        for field in fields.values():
            field.binding.check()
        for button in (self.rename_button, self.remove_button):
            button.setEnabled(self._name() in self._studio.project.ramps)
        self.update()

    def _rename(self) -> None:
        old = self._name()
        if new := ask_name(self, "Rename ramp", old):
            with reporting(self, "Cannot rename"):
                self._studio.document.apply(with_ramp_renamed(self._studio.project, old, new), "Rename ramp")
                self.renamed.emit(new)

    def _remove(self) -> None:
        name = self._name()
        self._studio.document.apply(without_ramp(self._studio.project, name), "Delete ramp")
        self._studio.announced.emit(f"Deleted {name}. Undo brings it back to all that used it.")
