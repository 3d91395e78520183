"""Opening and saving, with a prompt before changes are lost."""

from pathlib import Path

from qtpy.QtWidgets import QFileDialog, QMessageBox, QWidget

from tonewright.editor.dialogs import reporting, warning
from tonewright.editor.studio import Studio
from tonewright.exchange.opening import Source, open_project, project_file
from tonewright.projects.files import SUFFIX, save_project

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
    return chosen


class Files:
    def __init__(self, window: QWidget, studio: Studio) -> None:
        self._window, self._studio, self._document = window, studio, studio.document

    def may_discard(self) -> bool:
        if not self._document.is_modified:
            return True
        prompt = warning(self._window, "Unsaved changes", f"Save the changes to {self._document.name}?")
        prompt.setStandardButtons(_Button.Save | _Button.Discard | _Button.Cancel)
        prompt.setDefaultButton(_Button.Save)
        answer = prompt.exec()
        return answer == _Button.Discard or (answer == _Button.Save and self.save())

    def open(self, source: Source) -> None:
        """A project file, an exported PNG or an example's name."""
        with reporting(self._window, "Cannot open"):
            open_project(source)  # a file that is refused should not cost a prompt
            if self.may_discard():
                path = project_file(source)  # read again, since the prompt may have saved over it
                self._document.start(open_project(source), path and path.absolute(), Path(source).stem)
                if path:
                    self._studio.preferences.remember_file(path)

    def choose_and_open(self) -> None:
        kinds = f"Projects and exported pictures (*{SUFFIX} *.png);;All files (*)"
        if path := ask_for_file(self._window, "Open", self._studio.preferences.folder, kinds):
            self.open(path)

    def save(self) -> bool:
        return self.save_to(self._document.path) if self._document.path else self.save_as()

    def save_as(self) -> bool:
        start = self._document.path or self._studio.preferences.folder / f"{self._document.name}{SUFFIX}"
        path = ask_for_file(self._window, "Save as", start, f"Projects (*{SUFFIX})", SUFFIX)
        return path is not None and self.save_to(path)

    def save_to(self, path: Path) -> bool:
        with reporting(self._window, "Cannot save"):
            save_project(self._document.project, path)
            self._document.saved_as(path, path.stem)
            self._studio.preferences.remember_file(path)
            self._studio.announced.emit(f"Saved {path}")
            return True
        return False
