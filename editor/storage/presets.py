"""Applying, keeping and exporting presets."""

import re
from pathlib import Path

from qtpy.QtCore import QObject, Signal
from qtpy.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QVBoxLayout, QWidget

from tonewright.editor.dialogs import choose, confirm, reporting
from tonewright.editor.storage.choosing import ask_for_file
from tonewright.editor.studio import Studio
from tonewright.editor.widgets.layout import check_box, hint
from tonewright.exchange.saving import save_preset
from tonewright.exchange.writing.names import portable_name
from tonewright.projects.presets import LOOK_SECTIONS, SECTIONS, SUFFIX, read_preset, user_folder, with_preset
from tonewright.projects.schema import describe

_KINDS = f"Presets (*{SUFFIX} *.json)"


class SectionsDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, name: str | None) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.name = QLineEdit(name or "", maxLength=60)
        self.boxes = {
            section: check_box(section.capitalize(), ", ".join(describe((key,)).label for key in keys))
            for section, keys in SECTIONS.items()
        }
        self._buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        layout = QVBoxLayout(self)
        for widget in (
            self.name,
            hint("What the preset holds. With Scene, it replaces a project's land and things too."),
            *self.boxes.values(),
            self._buttons,
        ):
            layout.addWidget(widget)
        self.name.selectAll()
        self.name.setVisible(name is not None)
        for section, box in self.boxes.items():
            box.setChecked(section in LOOK_SECTIONS)
            box.toggled.connect(self._check)
        self._buttons.accepted.connect(self.accept)
        self._buttons.rejected.connect(self.reject)

    @property
    def sections(self) -> list[str]:
        return [section for section, box in self.boxes.items() if box.isChecked()]

    def _check(self) -> None:
        self._buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(bool(self.sections))


class Presets(QObject):
    list_changed = Signal()

    def __init__(self, window: QWidget, studio: Studio) -> None:
        super().__init__(window)
        self._window, self._studio = window, studio

    def apply(self, source: str | Path) -> None:
        with reporting(self._window, "Cannot apply the preset"):
            preset = read_preset(source)
            applied = with_preset(self._studio.project, preset)  # fails here on a bad preset, before any prompt
            if preset.holds_scene:
                question = f"{preset.name} holds a whole scene, which would replace this project's land and things."
                answers = ["Look only"] if preset.without_scene().settings else []
                answers += ["Replace the scene", "Cancel"]
                answer = choose(
                    self._window, "Apply preset", question, *answers, safe=answers[0 if len(answers) > 2 else -1]
                )
                if answer == "Cancel":
                    return
                if answer == "Look only":
                    applied = with_preset(self._studio.project, preset.without_scene())
            self._studio.document.apply(applied, f"Preset {preset.name}")

    def choose_and_apply(self) -> None:
        if path := ask_for_file(self._window, "Apply preset", self._studio.preferences.folder, _KINDS):
            self.apply(path)

    def _ask(self, title: str, name: str | None) -> tuple[str, list[str]]:
        dialog = SectionsDialog(self._window, title, name)
        answer = (dialog.name.text().strip(), dialog.sections) if dialog.exec() else ("", [])
        dialog.deleteLater()
        return answer

    def _save(self, path: Path, sections: list[str]) -> None:
        document = self._studio.document
        with document.protecting_project_file():
            save_preset(document.project, path, document.linker, sections)
        self._studio.announced.emit(f"Saved {path}")
        self.list_changed.emit()

    def export(self) -> None:
        _, sections = self._ask("Export preset", None)
        start = self._studio.preferences.folder / f"{self._studio.document.name}{SUFFIX}"
        if sections and (path := ask_for_file(self._window, "Export preset", start, _KINDS, SUFFIX)):
            with reporting(self._window, "Cannot export"):
                self._save(path, sections)

    def keep(self) -> None:
        name, sections = self._ask("Keep as a preset", self._studio.document.name)
        path = user_folder() / portable_name(re.sub(r"^\.", "_", name or "Preset") + SUFFIX)
        if sections and (
            not path.exists() or confirm(self._window, "Keep as a preset", f"Replace your preset {name}?")
        ):
            with reporting(self._window, "Cannot keep the preset"):
                path.parent.mkdir(parents=True, exist_ok=True)
                self._save(path, sections)

    def delete(self, path: Path) -> None:
        if confirm(self._window, "Delete preset", f"Delete {path.name}? This cannot be undone."):
            with reporting(self._window, "Cannot delete"):
                path.unlink(missing_ok=True)
            self.list_changed.emit()
