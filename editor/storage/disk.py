"""Keeps the document in step with its files on disk."""

from pathlib import Path

from qtpy.QtCore import QObject
from qtpy.QtWidgets import QWidget

from tonewright.editor.dialogs import choose
from tonewright.editor.storage.watching import Watcher
from tonewright.editor.studio import Studio
from tonewright.exchange.linking import Stamp, stamp
from tonewright.exchange.moving import moved_path, renamed_folder, with_moved_links
from tonewright.projects.errors import TonewrightError
from tonewright.projects.files import fingerprint, read_project, to_text
from tonewright.projects.links import real_path
from tonewright.projects.settings.project import Project


class Disk(QObject):
    def __init__(self, window: QWidget, studio: Studio) -> None:
        super().__init__(window)
        self._window, self._studio, self._document = window, studio, studio.document
        self.real_file: Path | None = None  # the project's file, with symbolic links resolved
        self._stamp: Stamp = None
        self._stored: Project | None = None
        self._unedited: Project | None = None  # counted as unsaved only because its file was gone or damaged
        self._is_asking = False
        self._project, self._links = Watcher(self), Watcher(self)
        self._project.changed.connect(self._project_changed)
        self._links.changed.connect(self._link_changed)
        self._document.renamed.connect(self._watch)
        self._document.changed.connect(self._watch_links)

    def _watch(self) -> None:
        path = self._document.path
        self.real_file, self._stamp = (real_path(path), stamp(path)) if path else (None, None)
        self._stored = self._document.stored
        self._unedited = None
        self._project.watch([])
        self._project.watch(filter(None, [path]))

    def _watch_links(self) -> None:
        self._links.watch(self._document.linker.watched(self._document.stored))

    def note_saved(self, project: Project) -> None:
        """Records what was written. Its `time.moment` may differ from the document's."""
        self._stored = project

    def follow_rename(self) -> bool:
        """If a folder above the project was renamed, the document goes with it, history and all."""
        document, file = self._document, self.real_file
        if not (file and (move := renamed_folder(file, self._stamp))):
            return False
        stored = self._stored and with_moved_links(self._stored, move)
        document.move(moved_path(file, move), lambda project: with_moved_links(project, move))
        self._stored = stored
        self._studio.preferences.remember_file(moved_path(file, move))
        self._studio.announced.emit(f"The folder {move[0].name} is now {move[1].name}; the project followed it")
        return True

    def has_unseen_changes(self) -> bool:
        """Whether the project's file holds something that the user has neither opened nor declined."""
        document = self._document
        return document.path is not None and fingerprint(document.path) not in (None, document.fingerprint)

    def _link_changed(self) -> None:
        if not self.follow_rename():
            self._document.relink()

    def _project_changed(self, path: Path) -> None:
        if not (self._is_asking or self.follow_rename()):
            self._stamp = stamp(path) or self._stamp
            self._reload(path)

    def _wants_reload(self, path: Path) -> bool:
        question = f"{path.name} has changed on disk, and you have unsaved changes here."
        self._is_asking = True  # a further change meanwhile is caught when saving
        answer = choose(self._window, "Changed on disk", question, "Reload", "Keep mine", safe="Keep mine")
        self._is_asking = False
        return answer == "Reload"

    def _reload(self, path: Path) -> None:
        """Loads the changed file as an undo step, so that Undo restores what was open."""
        document, announce = self._document, self._studio.announced.emit
        is_edited = document.is_modified and not (
            self._unedited and to_text(self._unedited) == to_text(document.stored)
        )
        seen = fingerprint(path)
        try:
            project = read_project(path)
        except TonewrightError as error:
            self._unedited = None if is_edited else document.stored
            document.history.resetClean()
            announce(f"Changed on disk, and kept as it was here. {error}")
            return
        is_same = seen == document.fingerprint or (self._stored and to_text(project) == to_text(self._stored))
        self._stored = project
        self._unedited = None
        if not is_same and is_edited and not self._wants_reload(path):
            document.history.resetClean()
        elif not is_same:
            document.store(project, "Reload from disk")
            document.history.setClean()
            announce(f"Reloaded {path.name}, which changed on disk. Undo brings back what was here.")
        elif not is_edited:
            document.history.setClean()
        document.fingerprint = seen

    def close(self) -> None:
        self._project.watch([])
        self._links.watch([])
