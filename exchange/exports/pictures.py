"""Still pictures: of the view, or of every theme or bookmark."""

from pathlib import Path

from tonewright.exchange.exports.indexing import SharedPalette
from tonewright.exchange.exports.job import ExportJob, file_names
from tonewright.exchange.exports.palettes import palette_of
from tonewright.exchange.picture import PICTURE_FORMATS, encoded_picture
from tonewright.projects.bookmarks import at_bookmark
from tonewright.projects.edits import with_value
from tonewright.projects.errors import TonewrightError
from tonewright.projects.settings.project import Project


def picture_subjects(job: ExportJob) -> dict[Path, Project]:
    project, each = job.project, job.project.export.picture.each
    if each == "view":
        return {job.path: project}
    if each == "theme":
        named = {name: with_value(project, "theme.preset", name) for name in project.themes}
    elif not (named := {name: at_bookmark(project, name) for name in project.bookmarks}):
        raise TonewrightError("export.picture.each: this project has no bookmarks")
    return {job.beside(part, job.path.suffix): one for part, one in zip(file_names(named), named.values(), strict=True)}


def export_pictures(job: ExportJob) -> None:
    settings = job.project.export
    suffix = job.suffix(PICTURE_FORMATS)
    subjects = picture_subjects(job)
    if settings.picture.indexed and suffix != ".png":
        raise TonewrightError(f"{job.path}: an indexed picture should be a .png")
    if settings.transparent and suffix not in (".png", ".webp"):
        raise TonewrightError(f"{job.path}: a transparent picture should be a .png or a .webp")
    for number, (path, project) in enumerate(subjects.items()):
        job.progress(number / len(subjects))
        picture = job.picture(project, job.shot, settings.transparent)
        if settings.picture.indexed:
            palette = SharedPalette(picture.mode == "RGBA")
            palette.count(picture)
            palette.settle(palette_of(project).colours)
            picture = palette.indexed(picture)
            job.warnings += palette.warning(path)
        job.delivery.write(path, encoded_picture(picture, path, project, job.shot.time))
