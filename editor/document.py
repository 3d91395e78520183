"""The open project and its history."""

import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from qtpy.QtCore import QObject, Signal
from qtpy.QtGui import QUndoCommand, QUndoStack

from tonewright.exchange.linking import Linker
from tonewright.projects.edits import with_values
from tonewright.projects.errors import TonewrightError
from tonewright.projects.inputs import inputs, one_job
from tonewright.projects.settings.project import Project
from tonewright.projects.variants import with_changes, with_edit

_GESTURE_GAP_SECONDS = 0.8


class GestureGrouper:
    """Groups wheel clicks or key repeats that come close together into one gesture, and so into one undo step."""

    def __init__(self) -> None:
        self._gesture = object()
        self._last = 0.0

    def gesture(self) -> object:
        if time.monotonic() - self._last > _GESTURE_GAP_SECONDS:
            self._gesture = object()
        self._last = time.monotonic()
        return self._gesture


class _Change(QUndoCommand):
    """An undo step. It holds the whole project before and after; they share unchanged sections, so it stays small."""

    def __init__(self, document: "Document", after: Project, label: str, gesture: object) -> None:
        super().__init__(label)
        self.document, self.before, self.after, self.gesture = document, document.stored, after, gesture
        self._is_new = True

    def redo(self) -> None:
        is_new, self._is_new = self._is_new, False
        (self.document.show if is_new else self.document.revisit)(self.after)

    def undo(self) -> None:
        self.document.revisit(self.before)


class Document(QObject):
    """`stored` is what is saved and undone. `project` is what is seen and edited: that, in the variant on show."""

    changed = Signal()
    leaving = Signal()  # just before the project is replaced
    replaced = Signal()  # by another project altogether
    renamed = Signal()
    refused = Signal(str)
    _relinked = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.project = self.stored = Project()
        self.variant, self.edits_variant = "", True
        self.problems: dict[str, str] = {}  # with the changes of the variant on show
        self.path: Path | None = None
        self.fingerprint: str | None = None  # of its file, as last read or written here
        self.name = "Untitled"
        self.history = QUndoStack(self)
        self._last_change: _Change | None = None
        self._is_revisiting = False
        self.linker = Linker(self.refused.emit)
        self._reader = ThreadPoolExecutor(1, "links")
        self._relinked.connect(self._take_links)

    def _take_links(self) -> None:
        self.show(self.stored)  # the linker has them ready now

    @property
    def is_modified(self) -> bool:
        return not self.history.isClean()

    @contextmanager
    def protecting_project_file(self) -> Iterator[None]:
        """Within the block, an export refuses to overwrite the project's own file."""
        with one_job():
            inputs().project_files.update(filter(None, [self.path]))
            yield

    def relink(self) -> None:
        """Rereads linked files that have changed, on another thread. This adds no undo step."""
        self._reader.submit(self.linker.linked, self.stored).add_done_callback(self._relinked.emit)

    def close(self) -> None:
        self._reader.shutdown()

    def revisit(self, project: Project) -> None:
        """Shows an undo step. An edit in answer to that is dropped, since it would delete the step while Qt runs it."""
        self._is_revisiting = True
        try:
            self.show(project)
        finally:
            self._is_revisiting = False

    def show(self, project: Project) -> None:
        self.project = self.stored = self.linker.linked(project)
        known, self.problems = self.problems, {}
        if self.variant in project.variants:
            changed, self.problems = with_changes(self.stored, project.variants[self.variant])
            self.project = self.linker.linked(changed)
        else:
            self.variant = ""
        for path in self.problems.keys() - known.keys():
            self.refused.emit(f"Variant {self.variant}: {self.problems[path]}")
        self.changed.emit()

    def show_variant(self, name: str) -> None:
        """An empty name shows the base. This adds no undo step."""
        self.variant = name
        self.show(self.stored)

    def start(self, project: Project, path: Path | None, name: str, fingerprint: str | None = None) -> None:
        self.leaving.emit()
        self._last_change = None
        self.history.clear()
        self.linker = Linker(self.refused.emit)  # so that a missing file is warned of again
        self.project = self.stored = self.linker.linked(project)
        self.variant, self.problems = "", {}
        self.saved_as(path, name, fingerprint)
        self.replaced.emit()
        self.changed.emit()

    def saved_as(self, path: Path | None, name: str, fingerprint: str | None) -> None:
        self.path, self.name, self.fingerprint = path, name, fingerprint
        self.history.setClean()
        self.renamed.emit()

    def move(self, path: Path, relinked: Callable[[Project], Project]) -> None:
        """Points the project, and every undo step, at files that have moved. This adds no undo step."""
        for step in map(self.history.command, range(self.history.count())):
            assert isinstance(step, _Change)
            step.before, step.after = relinked(step.before), relinked(step.after)
        self.path = path
        self.show(relinked(self.stored))
        self.renamed.emit()

    def apply(self, project: Project, label: str, gesture: object = None) -> bool:
        """Changes in a row that name the same `gesture`, such as those of one drag, are one step to undo.

        If a variant is on show and the base cannot take its part, emits `refused` and returns False.
        """
        if self.variant and project != self.project:
            try:
                project = with_edit(self.stored, self.variant, self.project, project, self.edits_variant)
            except TonewrightError as error:
                self.refused.emit(f"The base cannot take this change: {error}")
                return False
        elif self.variant:
            return True
        self.store(project, label, gesture)
        return True

    def store(self, project: Project, label: str, gesture: object = None) -> None:
        """As `apply`, but of the stored project, whichever variant is on show."""
        if self._is_revisiting or project == self.stored:
            return
        history, last = self.history, self._last_change
        is_open = not (history.canRedo() or history.isClean())
        if not (is_open and last and gesture is not None and last.gesture is gesture):
            self._last_change = _Change(self, project, label.replace("&", "&&"), gesture)
            history.push(self._last_change)
        elif project == last.before:  # the gesture ended where it began, so its undo step is dropped
            self._last_change = None
            last.setObsolete(True)
            history.undo()  # which only removes an obsolete step
            self.show(project)
        else:  # not by QUndoCommand.mergeWith: PySide never frees a merged command, and each holds its projects
            last.after = project
            self.show(project)

    def edit(self, changes: Mapping[Any, object], label: str, gesture: object = None) -> bool:
        """Changes settings by path. If a value is invalid, emits `refused` and returns False."""
        try:
            return self.apply(with_values(self.project, changes), label, gesture)
        except TonewrightError as error:
            self.refused.emit(str(error))
            return False
