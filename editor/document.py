"""The open project and its history."""

import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from qtpy.QtCore import QObject, Signal

from tonewright.editor.history import History, Step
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
        self.history = History(self, self.show)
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
        for step in self.history.steps:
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
        if project != self.stored:
            self.history.add(Step(self.stored, project, label.replace("&", "&&"), gesture))

    def edit(self, changes: Mapping[Any, object], label: str, gesture: object = None) -> bool:
        """Changes settings by path. If a value is invalid, emits `refused` and returns False."""
        try:
            return self.apply(with_values(self.project, changes), label, gesture)
        except TonewrightError as error:
            self.refused.emit(str(error))
            return False
