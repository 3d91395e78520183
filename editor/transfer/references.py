"""The project's reference picture: measuring it, and matching the project to it."""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from qtpy.QtCore import QObject, Signal
from qtpy.QtWidgets import QWidget

from tonewright.editor.background import when_done
from tonewright.editor.dialogs import reporting
from tonewright.editor.jobs import run_with_progress
from tonewright.editor.storage.choosing import ask_for_file
from tonewright.editor.studio import Studio
from tonewright.exchange.matching import Goal, changes_made, findings, lender, prepared_match
from tonewright.exchange.picture import READABLE_PICTURES, read_rgba
from tonewright.projects.edits import with_values
from tonewright.projects.errors import TonewrightError
from tonewright.projects.links import Link
from tonewright.projects.settings.project import Project
from tonewright.render.measuring.borrowing import Choices, borrowed
from tonewright.render.measuring.pairing import Surface, readings_of, surfaces_of
from tonewright.render.measuring.reference import Reference, measure
from tonewright.render.measuring.region import WHOLE, Region
from tonewright.render.measuring.rematching import is_matched, region_of, unmatched, with_later_edits, with_reference
from tonewright.render.measuring.screenshot import Screenshot
from tonewright.render.tones import TARGETS
from tonewright.world.arrays import Bytes
from tonewright.world.cache import Cache
from tonewright.world.scene.packs import PLAIN_PACK

_Source = tuple[Path, Region]
_MOST_KEPT = 6  # measured references, for undo and for variants


def _source_of(project: Project) -> _Source | None:
    return (project.match.picture.path, region_of(project)) if project.match.picture else None


def _measured(source: _Source, picture: Bytes | None = None) -> Reference:
    found = measure(read_rgba(source[0]) if picture is None else picture, source[1])
    found.screenshot, found.is_print  # noqa: B018 (worked out now, off the window's thread)
    return found


@dataclass(frozen=True)
class _Start:
    """What a new try at the match begins with. Every step of one drag has the same."""

    gesture: object
    project: Project
    before: Project  # without its match
    surfaces: list[Surface]
    last: Project | None  # what its match gave, before any edits by hand


class References(QObject):
    """The histogram may look at a built-in target instead, which is no part of the project."""

    changed = Signal()
    opened = Signal()  # a picture was brought in, or a screenshot matched, so the Match panel is wanted

    def __init__(self, window: QWidget, studio: Studio) -> None:
        super().__init__(window)
        self._window, self._studio = window, studio
        self.chosen: str | None = None
        self._found: dict[_Source, Reference | str] = {}  # or why it cannot be read; empty while it is being read
        self._source: _Source | None = None
        self._seen: object = None
        self._start: _Start | None = None
        self._cache = Cache()
        studio.document.changed.connect(self._follow)
        studio.document.leaving.connect(self._forget)

    @property
    def goals(self) -> dict[str, Goal]:
        found = self._source and self._found.get(self._source)
        own = {self._source[0].name: found} if self._source and isinstance(found, Reference) else {}
        return {name: name for name in TARGETS} | own

    @property
    def goal(self) -> Goal | None:
        return None if self.chosen is None else self.goals.get(self.chosen)

    @property
    def problem(self) -> str:
        """Why the project's reference cannot be shown."""
        found = self._source and self._found.get(self._source)
        return found if isinstance(found, str) else ""

    @property
    def screenshot(self) -> Screenshot | None:
        """The chosen reference, if the project can take its ramps."""
        return lender(self._studio.project, self.goal)

    @property
    def choices(self) -> Choices:
        choices, shot = Choices.of(self._studio.project.match), self.screenshot
        return replace(choices, reading=min(choices.reading, len(readings_of(shot)) - 1)) if shot else choices

    def _forget(self) -> None:
        self._found, self._source, self._start, self._seen, self.chosen = {}, None, None, None, None

    def _follow(self) -> None:
        project = self._studio.project
        if self._seen == (seen := (project.match, is_matched(project))):
            return
        old, self._source, self._seen = self._source, _source_of(project), seen
        if self._source != old:
            self.chosen = self._source[0].name if self._source else None
        if self._source and self._source not in self._found:
            self._keep(self._source, "")
            worker = ThreadPoolExecutor(1, "reference")
            when_done(worker.submit(_measured, self._source), self, partial(self._take_read, self._source))
            worker.shutdown(wait=False)
        self.changed.emit()

    def _take_read(self, source: _Source, work: "Future[Reference]") -> None:
        if self._found.get(source) == "":
            try:
                self._found[source] = work.result()
            except TonewrightError as error:
                self._found[source] = str(error)
            self.changed.emit()

    def _keep(self, source: _Source, found: Reference | str) -> None:
        self._found.pop(source, None)
        self._found = dict([*self._found.items(), (source, found)][-_MOST_KEPT:])

    def _measure(self, source: _Source, picture: Bytes | None = None) -> Reference | None:
        if found := run_with_progress(self._window, "Measuring…", lambda _: _measured(source, picture)):
            self._keep((source[0], found.region), found)
        return found

    def select(self, name: str | None) -> None:
        self.chosen = name
        self.changed.emit()

    def _ask(self, title: str) -> Path | None:
        return ask_for_file(self._window, title, self._studio.preferences.folder, READABLE_PICTURES)

    def choose(self, shows_measures: bool = True) -> None:
        if path := self._ask("Match a screenshot"):
            self.add(path, shows_measures)

    def add(self, path: Path, shows_measures: bool = True, gesture: object = None) -> bool:
        """The project's own picture is only read again, and keeps its crop."""
        with reporting(self._window, "Cannot measure"):
            link, project = Link.named(path), self._studio.project
            region = region_of(project) if link == project.match.picture else WHOLE
            if found := self._measure((link.path, region)):
                self._studio.document.apply(with_reference(project, link, found.region), f"Match {path.name}", gesture)
                if self._source != (link.path, found.region):  # the edit went to the base
                    self._studio.announced.emit(f"The base has {path.name} now, but this variant has its own reference")
                    return False
                self.select(path.name)
                self.opened.emit()
                if shows_measures:
                    self._show_measures(path.name, gesture)
                return True
        return False

    def locate(self) -> None:
        """For a picture that has moved. The crop and the corrections stay."""
        if path := self._ask("Find the reference"):
            with reporting(self._window, "Cannot measure"):
                if self._measure((Link.named(path).path, region_of(self._studio.project))):
                    self._studio.document.edit({"match.picture": path}, "Find the reference")
                    self.select(path.name)

    def remove(self) -> None:
        """The look stays as it is."""
        self._studio.document.edit({"match": {}}, "Remove the reference")

    def take(self, path: Path) -> None:
        """A dropped screenshot is matched at once. A print's measures are shown first."""
        if self.add(path, False, gesture := object()):
            (self.match if self.screenshot else self._show_measures)(path.name, gesture)

    def _show_measures(self, name: str, gesture: object) -> None:
        from tonewright.editor.transfer.measure_dialog import MeasureDialog  # late, since pyqtgraph is slow to load

        found = self.goals[name]
        assert isinstance(found, Reference)
        dialog = MeasureDialog(self._window, name, found, "" if found.is_print else findings(found.screenshot))
        dialog.accepted.connect(lambda: self.match(name, gesture))
        dialog.open()

    def set_region(self, region: Region) -> None:
        """Reads the picture again, and renews a match that was made to it."""
        goal, gesture = self.goal, object()
        if self._source is None:
            return
        try:
            found = self._measure((self._source[0], region), goal.picture if isinstance(goal, Reference) else None)
            if not found:
                return
            project = self._studio.project
            cropped = with_reference(project, project.match.picture, found.region)
        except TonewrightError as error:
            self._studio.announced.emit(str(error))
            return
        last = self._starting(None).last if self.screenshot else None
        self._studio.document.apply(cropped, "Crop or mask the reference", gesture)
        if is_matched(project) and self.screenshot:
            self._start = replace(self._starting(gesture), last=last)
            self.borrow(self.choices, gesture)

    def surfaces(self, project: Project) -> list[Surface]:
        found = surfaces_of(project, self._cache)
        self._cache.sweep()
        return found

    def _starting(self, gesture: object) -> _Start:
        if not (self._start and gesture is not None and self._start.gesture is gesture):
            project, shot = self._studio.project, self.screenshot
            surfaces = self.surfaces(before := unmatched(project))
            last = shot and is_matched(project) and borrowed(before, shot, surfaces, self.choices.among(surfaces))
            self._start = _Start(gesture, project, before, surfaces, last or None)
        return self._start

    def borrow(self, choices: Choices, gesture: object = None, keeps_edits: bool = True) -> None:
        """Takes the chosen screenshot's look, in place of any match that the project shows."""
        if not (shot := self.screenshot):
            return
        with reporting(self._window, "Cannot match"):
            start, document = self._starting(gesture), self._studio.document
            after = borrowed(start.before, shot, start.surfaces, choices.among(start.surfaces))
            if keeps_edits and start.last:
                after = with_later_edits(start.project, start.last, after)
            if document.variant:  # themes and ramps are shared, and another variant may be using them
                tables = {key: getattr(document.project, key) | getattr(after, key) for key in ("themes", "ramps")}
                packs = dict.fromkeys(document.project.packs, PLAIN_PACK) | after.packs
                after = with_values(after, {**tables, "packs": packs})
            document.apply(after, f"Match {self.chosen}", gesture)
            self._studio.announced.emit(changes_made(start.before, after))

    def match(self, name: str | None, gesture: object = None) -> None:
        """Fits the project to a reference at the viewport's size, so that the result agrees with the histogram."""
        self.select(name)  # so that the histogram shows the distance reached
        studio, goal = self._studio, self.goal
        if self.screenshot:
            self.borrow(replace(self.choices, strength=self.choices.strength or 1), gesture, keeps_edits=False)
            self.opened.emit()
        elif goal is not None:
            with reporting(self._window, "Cannot match"):
                with studio.viewport.renderer() as renderer:
                    draw = partial(renderer.image, world=studio.worlds.exact(studio.project))
                    work = prepared_match(studio.project, goal, studio.viewport.shot(), draw)
                    renderer.forget()
                if project := run_with_progress(self._window, "Matching…", work):
                    studio.announced.emit(changes_made(studio.project, project))
                    studio.document.apply(project, f"Match {name}", gesture)
