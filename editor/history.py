"""The steps that can be undone."""

from collections.abc import Callable
from dataclasses import dataclass

from qtpy.QtCore import QObject, Signal

from tonewright.projects.settings.project import Project


@dataclass(eq=False)
class Step:
    """It holds the whole project before and after; they share unchanged sections, so it stays small."""

    before: Project
    after: Project
    label: str
    gesture: object


class History(QObject):
    """It stands in for QUndoStack, whose steps belong to C++, and in which a long undo could crash under PySide."""

    indexChanged = Signal(int)
    cleanChanged = Signal(bool)

    def __init__(self, parent: QObject, show: Callable[[Project], None]) -> None:
        super().__init__(parent)
        self.steps: list[Step] = []
        self._show, self._is_revisiting = show, False
        self._index = 0
        self._clean: int | None = 0

    def count(self) -> int:
        return len(self.steps)

    def index(self) -> int:
        return self._index

    def isClean(self) -> bool:
        return self._index == self._clean

    def canUndo(self) -> bool:
        return self._index > 0

    def canRedo(self) -> bool:
        return self._index < len(self.steps)

    def undoText(self) -> str:
        return self.steps[self._index - 1].label if self.canUndo() else ""

    def redoText(self) -> str:
        return self.steps[self._index].label if self.canRedo() else ""

    def _go(self, index: int, clean: int | None, project: Project | None = None) -> None:
        was_clean, self._index, self._clean = self.isClean(), index, clean
        is_clean = self.isClean()
        if project is not None:
            self._show(project)
        self.indexChanged.emit(self._index)
        if is_clean != was_clean:
            self.cleanChanged.emit(self.isClean())

    def setClean(self) -> None:
        self._go(self._index, self._index)

    def resetClean(self) -> None:
        self._go(self._index, None)

    def clear(self) -> None:
        self.steps = []
        self._go(0, 0)

    def add(self, step: Step) -> None:
        """It joins the last, if they share a gesture. One in answer to an undo is dropped, or it would cut off redo."""
        if self._is_revisiting:
            return
        is_open = self.canUndo() and not (self.canRedo() or self.isClean())
        if not (is_open and step.gesture is not None and self.steps[-1].gesture is step.gesture):
            self.steps[self._index :] = [step]
            is_lost = self._clean is None or self._clean > self._index
            self._go(len(self.steps), None if is_lost else self._clean, step.after)
        elif step.after == self.steps[-1].before:  # the gesture ended where it began
            self.steps.pop()
            self._go(len(self.steps), self._clean, step.after)
        else:
            self.steps[-1].after = step.after
            self._show(step.after)

    def setIndex(self, index: int) -> None:
        self._is_revisiting = True
        try:
            while self._index > index and self.canUndo():
                self._go(self._index - 1, self._clean, self.steps[self._index - 1].before)
            while self._index < index and self.canRedo():
                self._go(self._index + 1, self._clean, self.steps[self._index].after)
        finally:
            self._is_revisiting = False

    def undo(self) -> None:
        self.setIndex(self._index - 1)

    def redo(self) -> None:
        self.setIndex(self._index + 1)
