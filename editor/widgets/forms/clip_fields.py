"""The Inspector's fields for what a model plays."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from qtpy.QtWidgets import QFileDialog, QMenu

from tonewright.editor.bulk_edits import Changes
from tonewright.editor.characters import as_model, borrowing_note
from tonewright.editor.dialogs import menu_text, reporting
from tonewright.editor.jobs import run_with_progress
from tonewright.editor.widgets.forms.number import MIXED, NumberBar
from tonewright.editor.widgets.forms.search_choice import SearchChoice
from tonewright.editor.widgets.forms.thing_fields import Field, Kind, Number, Subject
from tonewright.editor.widgets.layout import check_box, labelled, row, tool_button
from tonewright.exchange.borrowing import with_borrowed_clips
from tonewright.projects.edits import with_values
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.things import Thing
from tonewright.world.animation.clips import Clips, clip_named, clips_of, played_clips

_CLIP_FILES = "Clips (*.glb *.gltf *.fbx);;All files (*)"


def _clips(subject: Subject, thing: Thing) -> Clips:
    return clips_of(subject.studio.project.models[thing.model])


def _selected(subject: Subject) -> list[Thing]:
    things = subject.studio.project.things
    return [things[index] for index in subject.studio.toolbox.selection if subject.applies(things[index])]


class KindKeepingClips(Kind):
    """Another model cannot play this one's clips, or hold things by its bones."""

    def changes(self, thing: Thing, value: str) -> Changes:
        changes = super().changes(thing, value)
        return as_model(self.subject.studio.project, thing, str(model)) if (model := changes["model"]) else changes


class ClipChoice(Field):
    """It offers the clips of every selected model, and changes those that have the one chosen."""

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self.box = SearchChoice(subject.label, self._options)
        self.box.chosen.connect(self.set)
        self.widget = labelled(subject.label, self.box)

    def _options(self) -> dict[str, str]:
        things = _selected(self.subject)
        names = (
            name for thing in {each.model: each for each in things}.values() for name in _clips(self.subject, thing)
        )
        return {"": "Automatic" if all(thing.moves for thing in things) else "None"} | {name: name for name in names}

    def read(self, thing: Thing) -> tuple[str, str]:
        name, clips = getattr(thing, self.subject.name), _clips(self.subject, thing)
        if name:
            return (clip.name, clip.name) if (clip := clip_named(clips, name)) else (name, f"Missing: {name}")
        played = played_clips(thing, clips)[self.subject.name == "walk_clip"]
        return "", f"Automatic: {played.name}" if played else "None"

    def changes(self, thing: Thing, value: str) -> Changes:
        clips = _clips(self.subject, thing)
        if value and not clip_named(clips, value):
            return {}
        if value and self.subject.name == "clip" and thing.moves and not thing.walk_clip:
            walk = played_clips(thing, clips)[1]  # or a walker would take its one named clip for its walk
            if walk and played_clips(thing.model_copy(update={"clip": value}), clips)[1] is not walk:
                return {"clip": value, "walk_clip": walk.name}
        return {self.subject.name: value}

    def show_value(self, value: tuple[str, str], is_mixed: bool) -> None:
        self.box.show_choice(*((None, MIXED) if is_mixed else value))


class Steps(Number):
    def bar(self) -> NumberBar:
        bar = super().bar()
        bar.zero_text = "Smooth"
        return bar


class HeldPose(Field):
    """Its bar is as long as the clip."""

    unset = "without a tick it"

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self.tick = check_box("Hold a pose", "Stops the clip at one moment.")
        self.bar = NumberBar("At", 0, 1, "s")
        self.widget = row(self.tick, self.bar, stretch=1)
        self.tick.clicked.connect(lambda is_held: self.set(self.bar.value if is_held else None))
        self.bar.asked.connect(self.set)

    def read(self, thing: Thing) -> tuple[float | None, float]:
        clip = clip_named(_clips(self.subject, thing), thing.clip)
        return thing.clip_time, clip.seconds if clip else 0

    def show_value(self, value: tuple[float | None, float], is_mixed: bool) -> None:
        seconds, length = value
        self.tick.setChecked(seconds is not None)
        self.bar.set_range("At", 0, max(round(length, 2), seconds or 0, 0.01), "s")
        self.bar.is_mixed = is_mixed
        self.bar.show_value(seconds or 0)


def _with_clips_replaced(project: Project, model: str, lost: set[str], found: str, among: Sequence[int]) -> Project:
    """Copies forget the clips that are `lost`, and those at the indices play the one `found`."""
    changes = {
        ("things", str(index), key): ""
        for index, thing in enumerate(project.things)
        for key in ("clip", "walk_clip")
        if thing.model == model and getattr(thing, key) in lost
    }
    chosen = (index for index in among if found and project.things[index].model == model)
    return with_values(project, changes | {("things", str(index), "clip"): found for index in chosen})


class ClipBorrower(Field):
    """For the model of the thing that was selected last."""

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self._model = ""
        help = "Lets this model play the clips of another file with the same bone names, such as a Mixamo download."
        self.button = tool_button("file-import-outline", help, self._ask, "Borrow clips…")
        self.files_button = tool_button("close", "Stop borrowing from a file", self._offer_files, "Files")
        self.files = QMenu(self.files_button)
        self.widget = row(self.button, self.files_button, stretch=None)
        self.widget.setAccessibleName("Borrowed clips")

    def read(self, thing: Thing) -> tuple[str, int]:
        return thing.model, len(self.subject.studio.project.models[thing.model].clip_files)

    def show_value(self, value: tuple[str, int], _is_mixed: bool) -> None:
        self._model, count = value
        self.files_button.setText(f"{count} borrowed file{'s' * (count != 1)}")
        self.files_button.setVisible(count > 0)

    def _ask(self) -> None:
        studio, model = self.subject.studio, self._model
        dialog = QFileDialog(self.widget, f"Borrow clips for {model}", str(studio.preferences.folder), _CLIP_FILES)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
        paths = [Path(name) for name in dialog.selectedFiles()] if dialog.exec() else []
        dialog.deleteLater()
        if paths:
            studio.preferences.folder = paths[0].parent
            with reporting(self.widget, "Cannot borrow clips"):
                self._borrow(model, paths)

    def _borrow(self, model: str, paths: list[Path]) -> None:
        studio, before = self.subject.studio, self.subject.studio.project
        linker = studio.document.linker
        if after := run_with_progress(
            self.widget, "Reading…", lambda _: with_borrowed_clips(before, model, paths, linker)
        ):
            known = clips_of(before.models[model])
            new = [name for name in clips_of(after.models[model]) if name not in known]
            after = _with_clips_replaced(after, model, set(), new[0] if len(new) == 1 else "", studio.toolbox.selection)
            studio.document.apply(after, "Borrow clips")
            studio.announced.emit(borrowing_note(before, after) or f"{model} already has those clips.")

    def _offer_files(self) -> None:
        self.files.clear()
        for link in self.subject.studio.project.models[self._model].clip_files:
            self.files.addAction(menu_text(f"Stop borrowing {link.path.name}"), partial(self._return, link.path))
        self.files.popup(self.files_button.mapToGlobal(self.files_button.rect().bottomLeft()))

    def _return(self, path: Path) -> None:
        document, model = self.subject.studio.document, self._model
        before = document.project.models[model]
        kept = [link for link in before.clip_files if link.path != path]
        project = with_values(document.project, {("models", model, "clip_files"): kept})
        lost = clips_of(before).keys() - clips_of(project.models[model]).keys()
        document.apply(_with_clips_replaced(project, model, lost, "", ()), "Stop borrowing clips")
