"""Runs exports from the editor. The exporters and their dialog are imported late, to keep the launch quick."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import numpy as np
from PIL import Image
from qtpy.QtGui import QGuiApplication
from qtpy.QtWidgets import QWidget

from tonewright.editor.dialogs import confirm, reporting, warning
from tonewright.editor.jobs import Progress, run_with_progress
from tonewright.editor.storage.choosing import ask_for_file, ask_for_folder
from tonewright.editor.studio import Studio
from tonewright.editor.viewport.renderer_proxy import RendererProxy
from tonewright.editor.widgets.images import to_image
from tonewright.exchange.exports.job import Draw, ExportJob, export_shot, file_names
from tonewright.exchange.linking import Stamp, stamp
from tonewright.projects.edits import with_value, with_values
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.sheets import UNSAVED, SheetSetup, key_of

if TYPE_CHECKING:
    from tonewright.editor.transfer.export_dialog import ExportDialog

Result = TypeVar("Result")
_MOST_NOTES = 6


class Exporting:
    def __init__(self, window: QWidget, studio: Studio) -> None:
        self._window, self._studio = window, studio
        # Files that this editor wrote, or that the user agreed to replace. Replacing any other asks first.
        self._replaceable: dict[Path, Stamp] = {}

    def _job(self, project: Project, draw: Draw) -> ExportJob:
        from tonewright.exchange.exports.kinds import EXPORTERS

        viewport, settings = self._studio.viewport, project.export
        is_blend = settings.kind == "animation" and settings.animation.motion == "variants"
        if settings.each_variant or is_blend or settings.kind == "bundle":  # and not only the variant on show
            project = self._studio.document.stored.model_copy(update={"export": settings, "output": project.output})
        seen = viewport.shot()
        shot = export_shot(project, self._studio.playback.time)
        if settings.kind in ("picture", "animation"):
            shot = replace(seen, size=shot.size, scale=shot.scale, frame=shot.frame)
        path = settings.file.path if settings.file else Path("export")
        return ExportJob(
            project,
            path,
            shot,
            draw,
            viewport.renderer_in_use != "flat",
            self._studio.document.linker,
            is_folder=not EXPORTERS[settings.kind].suffixes,
        )

    def _run(self, project: Project, work: Callable[[ExportJob], Result]) -> Result | None:
        playback = self._studio.playback
        renderer = RendererProxy(self._studio)
        was_playing = playback.is_playing
        playback.set_playing(False)
        job = self._job(project, renderer.draw)

        def reported(progress: Progress) -> Result:
            job.progress = progress
            return work(job)

        try:
            return run_with_progress(self._window, "Exporting…", reported, waits_on_cancel=True)
        finally:
            renderer.close()
            playback.set_playing(was_playing)

    def _may_replace(self, job: ExportJob) -> bool:
        if job.names_within:
            others = job.foreign_files()
            why = " Tonewright did not write it, or it has changed since."
        else:
            others = [path for path in job.delivery.paths if stamp(path) not in (None, self._replaceable.get(path))]
            why = ""
        more = f" and {len(others) - 1} more" if len(others) > 1 else ""
        return not others or confirm(self._window, "Export", f"Replace {others[0]}{more}?{why}")

    def _show_notes(self, notes: list[str]) -> None:
        more = [f"And {len(notes) - _MOST_NOTES} more, under Details."] if len(notes) > _MOST_NOTES else []
        box = warning(self._window, "Exported, with a note", "\n".join(notes[:_MOST_NOTES] + more))
        box.setDetailedText("\n".join(notes) if more else "")
        box.open()

    def _deliver(self, project: Project) -> bool:
        """Exports to temporary files, asks if they would replace any of the user's, and then moves them into place."""
        from tonewright.exchange.exports.kinds import run_export

        def drafted(job: ExportJob) -> ExportJob:
            with self._studio.document.protecting_project_file():
                job.force = job.delivery.is_held = True
                run_export(project.export.kind, job)
            return job

        with reporting(self._window, "Cannot export"):
            if not (job := self._run(project, drafted)):
                self._studio.announced.emit("Cancelled; nothing was written")
                return False
            paths = job.delivery.paths
            if not job.delivery.finish(self._may_replace(job)):
                return False
            self._replaceable |= {path: stamp(path) for path in paths}
            more = f" and {len(paths) - 1} more" if len(paths) > 1 else ""
            self._studio.announced.emit(f"Exported {paths[0]}{more}")
            if job.warnings:
                self._show_notes(job.warnings)
            return True
        return False

    def export(self, project: Project, path: Path) -> bool:
        project = with_value(project, "export.file", path.absolute())
        if is_done := self._deliver(project):
            self._studio.preferences.folder = path.parent
            self._studio.document.apply(project, "Export choices")
        return is_done

    def _ask_path(self, parent: QWidget, kind: str, name: str = "") -> Path | None:
        from tonewright.exchange.exports.kinds import EXPORTERS

        studio = self._studio
        exporter, last = EXPORTERS[kind], studio.project.export
        title = f"Export {exporter.label.lower()}"
        suffixes = exporter.suffixes
        stem = name or studio.document.name + f" {kind}" * (
            kind in ("sheet", "sheets", "atlas", "maps", "kit", "godot")
        )
        start = studio.preferences.folder / (stem + "".join(suffixes[:1]))
        if last.file and last.kind == kind and not name:
            start = last.file.path
        if suffixes:
            path = ask_for_file(parent, title, start, f"{exporter.label} (*{' *'.join(suffixes)})", suffixes[0])
            if path:
                self._replaceable[path] = stamp(path)  # the file dialog has already asked about replacing it
        else:
            path = ask_for_folder(parent, title, start)
        return path

    def _ask_where(self, dialog: "ExportDialog") -> None:
        if (path := self._ask_path(dialog, dialog.draft.export.kind)) and self.export(dialog.draft, path):
            dialog.accept()

    def _as_kind(self, kind: str) -> Project:
        return with_values(self._studio.project, {"export.kind": kind, "export.each_variant": False})

    def export_sheet(self, name: str, setup: SheetSetup) -> None:
        """Asks where to write one set-up: a saved one, or with no name the one that is not."""
        if not (path := self._ask_path(self._window, "sheet", file_names([name or setup.subject])[0])):
            return
        project = with_values(self._as_kind("sheet"), {key_of(UNSAVED, key): value for key, value in setup})
        if not name:
            self.export(project, path)
        elif self._deliver(with_value(project, "export.file", path.absolute())):
            self._studio.preferences.folder = path.parent

    def export_sheets(self) -> None:
        if path := self._ask_path(self._window, "sheets"):
            self.export(self._as_kind("sheets"), path)

    def _copy(self, picture: Image.Image) -> None:
        QGuiApplication.clipboard().setImage(to_image(np.asarray(picture)))
        self._studio.announced.emit(f"Copied a {picture.width} × {picture.height} picture")

    def _copy_draft(self, dialog: "ExportDialog") -> None:
        with reporting(self._window, "Cannot copy"):
            draft = dialog.draft
            if picture := self._run(draft, lambda job: job.picture(draft, job.shot, draft.export.transparent)):
                self._copy(picture)
                dialog.accept()

    def copy_view(self) -> None:
        studio = self._studio
        with studio.viewport.renderer() as renderer:
            self._copy(renderer.image(studio.project, studio.viewport.shot(), studio.worlds.exact(studio.project)))
            renderer.forget()

    def offer(self, changes: Mapping[str, object] | None = None) -> None:
        from tonewright.editor.transfer.export_dialog import ExportDialog

        playback = self._studio.playback
        was_playing = playback.is_playing
        playback.set_playing(False)  # so that what is previewed is what is written
        dialog = ExportDialog(self._window, self._studio, self._job, changes or {})
        dialog.export_asked.connect(lambda: self._ask_where(dialog))
        dialog.copy_asked.connect(lambda: self._copy_draft(dialog))
        dialog.finished.connect(lambda: playback.set_playing(was_playing))
        dialog.open()

    def repeat(self) -> None:
        if self._studio.project.export.file:
            self._deliver(self._studio.project)
        else:
            self.offer()
