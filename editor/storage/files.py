"""Opening and saving, with a prompt before changes are lost."""

from pathlib import Path

from qtpy.QtWidgets import QMessageBox, QWidget

from tonewright.editor.dialogs import choose, reporting, warning
from tonewright.editor.storage.choosing import ask_for_file
from tonewright.editor.storage.disk import Disk
from tonewright.editor.storage.snapshots import Snapshots
from tonewright.editor.studio import Studio
from tonewright.editor.widgets.forms.entry import commit_typing
from tonewright.exchange.moving import with_found_links
from tonewright.exchange.opening import Source, open_project, project_file
from tonewright.exchange.saving import save_project
from tonewright.projects.edits import with_value
from tonewright.projects.files import SUFFIX, fingerprint
from tonewright.projects.links import real_path

_Button = QMessageBox.StandardButton


class Files:
    def __init__(self, window: QWidget, studio: Studio) -> None:
        self._window, self._studio, self._document = window, studio, studio.document
        self._disk, self._snapshots = Disk(window, studio), Snapshots(studio)

    def may_discard(self) -> bool:
        if not self._document.is_modified:
            return True
        prompt = warning(self._window, "Unsaved changes", f"Save the changes to {self._document.name}?")
        prompt.setStandardButtons(_Button.Save | _Button.Discard | _Button.Cancel)
        prompt.setDefaultButton(_Button.Save)
        answer = prompt.exec()
        return answer == _Button.Discard or (answer == _Button.Save and self.save())

    def open(self, source: Source) -> None:
        """A project file, a bundle, an exported PNG or an example's name."""
        with reporting(self._window, "Cannot open"):
            open_project(source)  # fails here on a bad file, before the user is asked to save changes
            if self.may_discard():
                path = project_file(source)  # read again, since the prompt may have saved over it
                seen = fingerprint(path) if path else None
                self._document.start(open_project(source), path and path.absolute(), Path(source).stem, seen)
                self._snapshots.take_soon(path)
                if path:
                    self._studio.preferences.remember_file(path)

    def choose_and_open(self) -> None:
        kinds = f"Projects, bundles and exported pictures (*{SUFFIX} *.zip *.png);;All files (*)"
        if path := ask_for_file(self._window, "Open", self._studio.preferences.folder, kinds):
            self.open(path)

    def save(self) -> bool:
        commit_typing(self._window)
        self._disk.follow_rename()
        path = self._document.path
        if path and self._disk.has_unseen_changes():
            question = (
                f"{path.name} has changed on disk since you opened or saved it. Replacing it loses those changes."
            )
            answer = choose(self._window, "Changed on disk", question, "Replace", "Save as…", "Cancel", safe="Cancel")
            if answer != "Replace":
                return answer == "Save as…" and self.save_as()
        return self.save_to(path) if path else self.save_as()

    def save_as(self) -> bool:
        commit_typing(self._window)
        self._disk.follow_rename()
        start = self._document.path or self._studio.preferences.folder / f"{self._document.name}{SUFFIX}"
        path = ask_for_file(self._window, "Save as", start, f"Projects (*{SUFFIX})", SUFFIX)
        return path is not None and self.save_to(path)

    def save_to(self, path: Path) -> bool:
        document, playback = self._document, self._studio.playback
        with reporting(self._window, "Cannot save"):
            self._disk.follow_rename()
            project = self._studio.comparing.with_pin(document.stored)
            if self._disk.real_file:  # if its folder was moved without us noticing, look for the linked files here
                project = with_found_links(project, (self._disk.real_file.parent, real_path(path).parent))
            project = with_value(project, "time.moment", 0 if playback.is_playing else playback.time)
            project = save_project(project, path, document.linker)
            kept = {"time": document.stored.time, "compare": document.stored.compare}
            document.store(project.model_copy(update=kept), "Link to the files beside it")
            document.saved_as(path, path.stem, fingerprint(path))
            self._disk.note_saved(project)
            self._studio.preferences.remember_file(path)
            self._snapshots.take(path)
            self._snapshots.take_soon(path)  # the last edit may not be on screen yet
            self._studio.announced.emit(f"Saved {path}")
            return True
        return False

    def close(self) -> None:
        self._disk.close()
