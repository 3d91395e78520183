"""Opening and saving, with a prompt before changes are lost."""

import re
from contextlib import suppress
from pathlib import Path

from PIL import Image
from qtpy.QtWidgets import QFileDialog, QMessageBox, QWidget

from tonewright.editor.dialogs import choose, confirm, reporting, warning
from tonewright.editor.studio import Studio
from tonewright.editor.watching import Watcher
from tonewright.exchange.opening import Source, open_project, project_file
from tonewright.exchange.picture import save_picture
from tonewright.projects.atomic import make_folder
from tonewright.projects.edits import with_value
from tonewright.projects.errors import TonewrightError
from tonewright.projects.files import SUFFIX, read_project, save_project, to_text
from tonewright.projects.settings.project import Project
from tonewright.world.ground.overview import overview

_Button = QMessageBox.StandardButton


def ask_for_file(parent: QWidget, title: str, start: Path, kinds: str, suffix: str | None = None) -> Path | None:
    """Asks for a file to write if given the suffix that it should have, and otherwise for one to read."""
    dialog = QFileDialog(parent, title, str(start), kinds)
    if suffix:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(suffix)
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if chosen and suffix and not chosen.name.lower().endswith(tuple(re.findall(r"\*(\.[\w.]+)", kinds))):
        chosen = chosen.with_name(chosen.name + suffix)  # Qt takes the ".2" of "v1.2" for a suffix
        if chosen.exists() and not confirm(parent, title, f"Replace {chosen.name}?"):
            return None
    return chosen


def ask_for_folder(parent: QWidget, title: str, start: Path) -> Path | None:
    """One to make, by name, or one that exists."""
    dialog = QFileDialog(parent, title, str(start.parent))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOptions(QFileDialog.Option.ShowDirsOnly | QFileDialog.Option.DontConfirmOverwrite)
    dialog.setLabelText(QFileDialog.DialogLabel.FileName, "Folder name:")
    dialog.selectFile(start.name)
    if start.is_dir():  # a save dialog would only step into it
        dialog.setFileMode(QFileDialog.FileMode.Directory)
    chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return chosen


class Files:
    def __init__(self, window: QWidget, studio: Studio) -> None:
        self._window, self._studio, self._document = window, studio, studio.document
        self._on_disk: Project | None = None
        self._watcher = Watcher(window)
        self._watcher.changed.connect(self._reload)
        self._document.renamed.connect(self._watch)
        self._links, self._linked = Watcher(window), set[Path]()
        self._links.changed.connect(lambda _path: self._document.relink())
        self._document.changed.connect(self._watch_links)

    def _watch_links(self) -> None:
        if self._linked != (linked := self._document.linker.watched(self._document.project)):
            self._linked = linked
            self._links.watch(linked)

    def _watch(self) -> None:
        self._on_disk = self._document.project
        self._watcher.watch(filter(None, [self._document.path]))

    def _reload(self, path: Path) -> None:
        """Whatever was open stays one undo away."""
        document, announce = self._document, self._studio.announced.emit
        try:
            project = read_project(path)
        except TonewrightError as error:
            self._on_disk = None
            document.history.resetClean()
            announce(f"Changed on disk, and kept as it was here. {error}")
            return
        if self._on_disk and to_text(project) == to_text(self._on_disk):
            return
        question = f"{path.name} has changed on disk, and you have unsaved changes here."
        self._on_disk = project
        if (
            not document.is_modified
            or choose(self._window, "Changed on disk", question, "Reload", "Keep mine", safe="Keep mine") == "Reload"
        ):
            document.apply(project, "Reload from disk")
            document.history.setClean()
            announce(f"Reloaded {path.name}, which changed on disk. Undo brings back what was here.")
        else:
            document.history.resetClean()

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
            open_project(source)  # a file that is refused should not cost a prompt
            if self.may_discard():
                path = project_file(source)  # read again, since the prompt may have saved over it
                self._document.start(open_project(source), path and path.absolute(), Path(source).stem)
                if path:
                    self._studio.preferences.remember_file(path)

    def choose_and_open(self) -> None:
        kinds = f"Projects, bundles and exported pictures (*{SUFFIX} *.zip *.png);;All files (*)"
        if path := ask_for_file(self._window, "Open", self._studio.preferences.folder, kinds):
            self.open(path)

    def save(self) -> bool:
        return self.save_to(self._document.path) if self._document.path else self.save_as()

    def save_as(self) -> bool:
        start = self._document.path or self._studio.preferences.folder / f"{self._document.name}{SUFFIX}"
        path = ask_for_file(self._window, "Save as", start, f"Projects (*{SUFFIX})", SUFFIX)
        return path is not None and self.save_to(path)

    def save_to(self, path: Path) -> bool:
        playback = self._studio.playback
        with reporting(self._window, "Cannot save"):
            project = with_value(self._document.project, "time.moment", 0 if playback.is_playing else playback.time)
            save_project(project, path)
            self._document.saved_as(path, path.stem)
            self._on_disk = project
            self._studio.preferences.remember_file(path)
            self._keep_thumbnail(path)
            self._studio.announced.emit(f"Saved {path}")
            return True
        return False

    def _keep_thumbnail(self, path: Path) -> None:
        studio = self._studio
        if world := studio.worlds.newest(studio.project):
            file, picture = (
                studio.preferences.thumbnail_file(path),
                Image.fromarray(overview(world.ground, world.land, studio.colouring)),
            )
            with suppress(TonewrightError):  # the menu can do without
                make_folder(file.parent)
                save_picture(picture.resize((64, 64)), file)

    def close(self) -> None:
        self._watcher.watch([])
        self._links.watch([])
