"""Reference pictures: measuring one, and matching the project to it."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from qtpy.QtCore import QObject, Signal
from qtpy.QtWidgets import QWidget

from tonewright.editor.dialogs import reporting
from tonewright.editor.jobs import run_with_progress
from tonewright.editor.storage.files import ask_for_file
from tonewright.editor.studio import Studio
from tonewright.exchange.matching import Goal, changes_made, findings, lender, prepared_match
from tonewright.exchange.picture import READABLE_PICTURES, read_rgba
from tonewright.projects.edits import value_at, with_values
from tonewright.projects.errors import TonewrightError
from tonewright.projects.settings.project import Project
from tonewright.render.measuring.borrowing import BORROWED, Choices, borrowed
from tonewright.render.measuring.pairing import Surface, readings_of, surfaces_of
from tonewright.render.measuring.reference import Reference, measure
from tonewright.render.measuring.region import WHOLE, Region
from tonewright.render.measuring.screenshot import Screenshot
from tonewright.render.tones import TARGETS
from tonewright.world.arrays import Bytes
from tonewright.world.cache import Cache


def _look_of(project: Project) -> dict[str, Any]:
    return {path: value_at(project, path) for path in BORROWED}


def _measured(picture: Bytes, region: Region = WHOLE) -> Reference:
    found = measure(picture, region)
    found.screenshot, found.is_print  # noqa: B018 (worked out now, off the window's thread)
    return found


@dataclass(frozen=True)
class _Match:
    """One that was made. While the project still has its look, the next starts again from the look before it."""

    before: dict[str, Any]
    after: dict[str, Any]
    name: str
    reference: Goal
    choices: Choices
    gesture: object


class References(QObject):
    changed = Signal()
    paired = Signal()  # a screenshot was matched from outside the Match panel, where its pairing can be corrected

    def __init__(self, window: QWidget, studio: Studio) -> None:
        super().__init__(window)
        self._window, self._studio = window, studio
        self.goals: dict[str, Goal] = {name: name for name in TARGETS}
        self.chosen: str | None = None
        self.choices = Choices()
        self._matches: list[_Match] = []
        self._shown: _Match | None = None
        self._cache = Cache()
        studio.document.changed.connect(self._follow_history)
        studio.document.replaced.connect(self._matches.clear)

    @property
    def goal(self) -> Goal | None:
        return None if self.chosen is None else self.goals[self.chosen]

    @property
    def screenshot(self) -> Screenshot | None:
        """The chosen reference, if the project can take its ramps."""
        return lender(self._studio.project, self.goal)

    @property
    def is_matched(self) -> bool:
        return self._shown is not None and self._shown.name == self.chosen

    def select(self, name: str | None) -> None:
        if name != self.chosen:
            self.choices = self._shown.choices if self._shown and self._shown.name == name else Choices()
        self.chosen = name
        self.changed.emit()

    def choose(self, shows_measures: bool = True) -> None:
        if path := ask_for_file(self._window, "Match a screenshot", self._studio.preferences.folder, READABLE_PICTURES):
            self.add(path, shows_measures)

    def add(self, path: Path, shows_measures: bool = True) -> bool:
        with reporting(self._window, "Cannot measure"):
            if found := run_with_progress(self._window, "Measuring…", lambda _: _measured(read_rgba(path))):
                self.goals[path.name], self.chosen, self.choices = found, path.name, Choices()
                self.changed.emit()
                if shows_measures:
                    self._show_measures(path.name)
                return True
        return False

    def take(self, path: Path) -> None:
        """A dropped screenshot is matched at once. A print's measures are shown first."""
        if self.add(path, shows_measures=False):
            (self.match if self.screenshot else self._show_measures)(path.name)

    def _show_measures(self, name: str) -> None:
        from tonewright.editor.transfer.measure_dialog import MeasureDialog  # late, since pyqtgraph is slow to load

        found = self.goals[name]
        assert isinstance(found, Reference)
        dialog = MeasureDialog(self._window, name, found, "" if found.is_print else findings(found.screenshot))
        dialog.accepted.connect(lambda: self.match(name))
        dialog.open()

    def set_region(self, region: Region) -> None:
        """Reads the chosen picture again, and renews a match that was made to it."""
        if self.chosen is None or not isinstance(goal := self.goal, Reference):
            return
        try:
            found = run_with_progress(self._window, "Measuring…", lambda _: _measured(goal.picture, region))
        except TonewrightError as error:
            self._studio.announced.emit(str(error))
            return
        if found:
            last = len(readings_of(found.screenshot)) - 1
            self.goals[self.chosen] = found
            self.choices = replace(self.choices, reading=min(self.choices.reading, last))
            if self.is_matched:
                self.borrow(self.choices)
            self.changed.emit()

    def unmatched(self) -> Project:
        """The project as it is, but for the match that it shows."""
        project = self._studio.project
        try:
            return with_values(project, self._shown.before) if self._shown else project
        except TonewrightError:  # something has since come to use its theme or its ramps
            return project

    def surfaces(self, project: Project) -> list[Surface]:
        found = surfaces_of(project, self._cache)
        self._cache.sweep()
        return found

    def borrow(self, choices: Choices, gesture: object = None) -> None:
        """Takes the chosen screenshot's look, in place of any match that the project shows."""
        if self.chosen is None or not (shot := self.screenshot):
            return
        with reporting(self._window, "Cannot match"):
            before = self.unmatched()
            surfaces = self.surfaces(before)
            after = borrowed(before, shot, surfaces, choices.among(surfaces))
            if gesture is not None and self._matches and self._matches[-1].gesture is gesture:
                self._matches.pop()
            self._matches.append(
                _Match(_look_of(before), _look_of(after), self.chosen, self.goals[self.chosen], choices, gesture)
            )
            self._studio.document.apply(after, f"Match {self.chosen}", gesture)
            self._studio.announced.emit(changes_made(before, after))
            self._follow_history()

    def _follow_history(self) -> None:
        """Undo brings back the choices and the crop that went with a look."""
        if not (self._matches or self._shown):
            return
        look = _look_of(self._studio.project)
        shown = next((each for each in reversed(self._matches) if each.after == look), None)
        if shown is not self._shown:
            self._shown = shown
            if shown:
                self.goals[shown.name], self.chosen, self.choices = shown.reference, shown.name, shown.choices
            self.changed.emit()

    def match(self, name: str | None) -> None:
        """Fits the project to a reference at the viewport's size, so that the result agrees with the histogram."""
        self.select(name)  # so that the histogram shows the distance reached
        studio, goal = self._studio, self.goal
        if self.screenshot:
            self.borrow(replace(self.choices, strength=self.choices.strength or 1))
            self.paired.emit()
        elif goal is not None:
            with reporting(self._window, "Cannot match"):
                with studio.viewport.renderer() as renderer:
                    draw = partial(renderer.image, world=studio.worlds.exact(studio.project))
                    work = prepared_match(studio.project, goal, studio.viewport.shot(), draw)
                    renderer.forget()
                if project := run_with_progress(self._window, "Matching…", work):
                    studio.announced.emit(changes_made(studio.project, project))
                    studio.document.apply(project, f"Match {name}")
