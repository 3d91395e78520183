"""The sheet workspace: set-ups and clips on the left, the frames playing in the middle, and options on the right."""

from itertools import chain, count

from qtpy.QtCore import Qt
from qtpy.QtGui import QHideEvent, QShowEvent
from qtpy.QtWidgets import QPushButton, QScrollArea, QSizePolicy, QWidget

from tonewright.editor.dialogs import ask_name, tooltip
from tonewright.editor.sheets.clips import ClipChooser
from tonewright.editor.sheets.drawing import Drawer, Drawn, Request
from tonewright.editor.sheets.options import Options
from tonewright.editor.sheets.player import Player
from tonewright.editor.sheets.setups import Setups
from tonewright.editor.studio import Studio
from tonewright.editor.transfer.exporting import Exporting
from tonewright.editor.widgets.forms.entry import commit_typing
from tonewright.editor.widgets.forms.search_choice import SearchChoice
from tonewright.editor.widgets.layout import ComboBox, column, hint, row, tool_button
from tonewright.exchange.exports.sheets.subject import subjects

_LEFT, _RIGHT = 190, 272  # pixels


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


class SheetsWorkspace(QWidget):
    """It draws only while it is shown, with the viewport's renderer, so the viewport must have been shown once."""

    def __init__(self, studio: Studio, exporting: Exporting) -> None:
        super().__init__()
        self._studio, self._exporting = studio, exporting
        self.setups = setups = Setups(self, studio.document)
        self.drawer = Drawer(self, studio)
        self.clips, self.player, self.options = ClipChooser(setups), Player(), Options(studio, setups)
        self.caption = hint("")
        self.caption.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 4)
        self.caption.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        middle = QWidget()
        column(middle, self.player, row(self.caption, self.player.layers, self.player.backdrops)).setStretch(0, 1)
        middle.setContentsMargins(4, 0, 4, 0)
        column(self, row(self._left(), middle, self._right(), stretch=1)).setContentsMargins(6, 4, 4, 4)

        setups.changed.connect(self._refresh)
        self.clips.picked.connect(self._refresh)
        self.player.backdrop_chosen.connect(self._refresh)
        self.player.timeline.trimmed.connect(self.clips.cut)
        self.options.eyes_button.toggled.connect(self._offer_eyes)
        self.player.stage.clicked.connect(self._place_eyes)
        self.drawer.started.connect(lambda: self.caption.setText("Drawing…"))
        self.drawer.drawn.connect(self._show_drawn)
        self.drawer.failed.connect(self._show_problem)
        studio.viewport.view_chosen.connect(self._refresh)  # the flat renderer cannot draw a sheet
        studio.closing.connect(self.drawer.stop)

    def _left(self) -> QWidget:
        setups = self.setups
        self.names = ComboBox()
        self.names.setAccessibleName("Sheet")
        self.names.setToolTip(tooltip("The sheets that are saved in this project."))
        self.names.activated.connect(lambda index: setups.choose(self.names.itemData(index)))
        self.save_button = tool_button("plus", "Save these settings as a new sheet", self._save_as)
        self.rename_button = tool_button("pencil-outline", "Rename this sheet", self._rename)
        self.remove_button = tool_button("delete-outline", "Remove this sheet", setups.remove)
        self.subject = SearchChoice("Subject", lambda: {name: name for name in subjects(self._studio.project)})
        self.subject.setToolTip(tooltip("The model or prop to draw. A placed copy lends it what it carries."))
        self.subject.chosen.connect(setups.set_subject)
        side = QWidget()
        side.setFixedWidth(_LEFT)
        buttons = (self.save_button, self.rename_button, self.remove_button)
        column(side, row(self.names, *buttons), self.subject, self.clips).setStretch(2, 1)
        return side

    def _right(self) -> QWidget:
        scroll = QScrollArea(widgetResizable=True)
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroll.setWidget(self.options)
        self.export_button, self.export_all_button = QPushButton("Export…"), QPushButton("Export all…")
        self.export_button.setToolTip(tooltip("Writes this sheet, with its JSON and whatever else is ticked."))
        self.export_all_button.setToolTip(tooltip("Writes every saved sheet into one folder."))
        self.export_button.clicked.connect(lambda: self._export(False))
        self.export_all_button.clicked.connect(lambda: self._export(True))
        side = QWidget()
        side.setFixedWidth(_RIGHT)
        column(side, scroll, row(self.export_button, self.export_all_button, stretch=None))
        return side

    def _save_as(self) -> None:
        subject, taken = self.setups.subject, {name.lower() for name in self.setups.saved}
        names = chain([subject], (f"{subject} {number}" for number in count(2)))
        if name := ask_name(self, "Save sheet as", next(name for name in names if name.lower() not in taken)):
            self.setups.save_as(name)

    def _rename(self) -> None:
        if name := ask_name(self, "Rename sheet", self.setups.name):
            self.setups.rename(name)

    def _offer_eyes(self, is_on: bool) -> None:
        self.player.stage.setCursor(Qt.CursorShape.CrossCursor if is_on else Qt.CursorShape.ArrowCursor)
        if is_on:
            self.player.set_playing(False)
            self._studio.announced.emit("Click where an eye belongs. A view from the side is easiest.")

    def _place_eyes(self, direction: int, x: float, y: float) -> None:
        stage = self.player.stage
        if stage.drawn and self.options.eyes_button.isChecked() and stage.drawn.sheet.name == self.setups.subject:
            if eyes := stage.drawn.plan.eyes_at(stage.drawn.sheet, direction, stage.frame, (x, y)):
                self.setups.change({"eyes": eyes})
            else:
                self._studio.announced.emit("Eyes go on the model itself, in a sheet that is drawn as pixel art.")

    def _export(self, is_all: bool) -> None:
        commit_typing(self)
        if is_all:
            self._exporting.export_sheets()
        else:
            self._exporting.export_sheet(self.setups.name, self.setups.setup)

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        setups, current = self.setups, self.clips.current
        self.names.clear()
        for name in (*setups.saved, ""):
            self.names.addItem(name or "Unnamed", name)
        self.names.setCurrentIndex([*setups.saved, ""].index(setups.name))
        for button in (self.rename_button, self.remove_button):
            button.setEnabled(bool(setups.name))
        self.export_all_button.setEnabled(bool(setups.saved))
        self.subject.show_choice(setups.subject, setups.subject)
        self.clips.refresh()
        self.options.refresh()
        self.player.timeline.show_span(*self.clips.span)
        names = list(dict.fromkeys([*setups.ticked, current])) if current else setups.ticked
        setup, index = (
            setups.setup.model_copy(update={"clips": tuple(names)}),
            names.index(current) if current else 0,
        )
        self.drawer.ask(Request.of(self._studio, setup, setups.key, index, self.player.wants_ground))
        if not self.drawer.is_busy:
            self._describe()

    def _describe(self) -> None:
        if not (drawn := self.player.stage.drawn):
            self.caption.clear()
            return
        sheet, ticked, timing = drawn.sheet, self.setups.ticked, drawn.sheet.runs[0].timing
        shown = f"{sheet.size[0]} × {sheet.size[1]} px, {sheet.pixels_per_metre:,.1f} to a metre."
        if timing.clip:
            pace = f"{_counted(len(timing.seconds), 'frame')} of {timing.milliseconds} ms"
            shown = f"{pace}, {'looping' if timing.loops else 'once'}; {shown}"
        frames = _counted(len(sheet.angles) * (sum(drawn.counts.get(name, 0) for name in ticked) or 1), "frame")
        whole = f"The sheet has {frames}, {'of ' + _counted(len(ticked), 'clip') if ticked else 'at rest'}."
        self.caption.setText(
            f"{shown}\n{whole}{' Tick this clip to add it.' * bool(timing.clip and timing.name not in ticked)}"
        )

    def _show_drawn(self, drawn: Drawn) -> None:
        self.player.show_drawn(drawn)
        self._describe()

    def _show_problem(self, problem: str) -> None:
        self.player.show_drawn(None, problem)
        self._describe()

    def showEvent(self, _event: QShowEvent) -> None:
        self._refresh()

    def hideEvent(self, _event: QHideEvent) -> None:
        self.options.eyes_button.setChecked(False)
        self.drawer.stop()
