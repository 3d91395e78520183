"""The Print panel: inks, tones and the screen, then overlays and the source picture, which suit any look."""

from qtpy.QtCore import Qt
from qtpy.QtWidgets import QWidget

from tonewright.editor.storage.choosing import ask_for_file
from tonewright.editor.studio import Studio
from tonewright.editor.widgets.colour.tone_curve import InkStrip, ToneCurve
from tonewright.editor.widgets.forms.form import Form, field
from tonewright.editor.widgets.layout import Fold, column, hint, name_controls, panel_column, row, tool_button
from tonewright.editor.widgets.lists.overlay_list import OverlayList
from tonewright.exchange.picture import READABLE_PICTURES


class PrintPanel(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio, edit = studio, studio.document.edit
        studio.presented.add(("source", "picture"))
        self.inks = InkStrip(studio)
        self.curve = ToneCurve(studio)
        self.overlays = OverlayList(studio)
        tones, self._settings = QWidget(), QWidget()
        column(
            tones, self.inks.count, *(field(studio, f"look.print.{name}") for name in ("exposure", "contrast", "lift"))
        )
        column(
            self._settings,
            self.inks,
            row(tones, self.curve),
            field(studio, "look.print.pools"),
            Form(studio, ("look", "print")),
        )
        self.switch = tool_button(
            "dots-grid",
            "Print this scene as a halftone",
            lambda: edit({"look.kind": "print"}, "Look"),
            "Use the print look",
        )
        self._source = hint("")
        self.world_button = tool_button(
            "terrain", "Go back to the world", lambda: edit({"source.picture": None}, "Source"), "World"
        )
        source, self._tones = QWidget(), QWidget()
        column(self._tones, field(studio, "source.brightness"), field(studio, "source.contrast"))
        choice = row(
            self._source,
            tool_button("image-outline", "Put a picture through the look", self._choose, "Picture…"),
            self.world_button,
        )
        column(source, choice, self._tones)
        panel_column(self, self.switch, self._settings, Fold("Overlays", self.overlays), Fold("Source", source))
        name_controls({"use print": self.switch, "source.picture": choice, "overlays": self.overlays})
        studio.document.changed.connect(self._refresh)

    def _choose(self) -> None:
        if path := ask_for_file(self, "Source picture", self._studio.preferences.folder, READABLE_PICTURES):
            self._studio.document.edit({"source.picture": path}, "Source")

    def _refresh(self) -> None:
        project = self._studio.project
        self.switch.setVisible(not project.look.traits.has_halftone)
        self._settings.setVisible(project.look.traits.has_halftone)
        name = project.source.picture.path.name if project.source.picture else "The world"
        self._source.setText(self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, 140))
        self._tones.setVisible(project.source.picture is not None)
        self.world_button.setVisible(project.source.picture is not None)
