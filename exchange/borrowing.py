"""Lets models play the clips of other files."""

from collections.abc import Iterable
from pathlib import Path

from tonewright.exchange.formats.models.reader import read_clip_file
from tonewright.exchange.linking import Linker, Need
from tonewright.exchange.packs.finding import absolute
from tonewright.projects.edits import with_values
from tonewright.projects.errors import TonewrightError, suggestion
from tonewright.projects.links import Link
from tonewright.projects.settings.project import Project
from tonewright.world.animation.clips import FEW_BONES, borrowed


def _read(path: Path, linker: Linker) -> Link:
    return linker.link(Need(("models",), Link(absolute(path)), read_clip_file), must_read=True)


def _with_link(project: Project, model: str, link: Link) -> Project:
    links = {each.path: each for each in (*project.models[model].clip_files, link)}
    return with_values(project, {("models", model, "clip_files"): list(links.values())})


def with_borrowed_clips(project: Project, model: str, paths: Iterable[Path], linker: Linker) -> Project:
    """Refuses a file that cannot be read, has no clips or moves none of the model's bones. The linker warns of few."""
    if model not in project.models:
        hint = suggestion(model, project.models) if project.models else "import one first"
        raise TonewrightError(f"{model!r} is not one of the project's models; {hint}")
    project = linker.linked(project)
    for path in paths:
        link, own = _read(path, linker), project.models[model].file
        if own.content and not (fit := borrowed(own.content, link.content)).share:
            raise TonewrightError(fit.note(path.name, own.path.name))
        project = _with_link(project, model, link)
    return linker.linked(project)


def likely_borrowers(project: Project, path: Path, linker: Linker) -> list[str]:
    """The models whose bones fit a file's clips best. Of those, any that lie in its folder are preferred."""
    link, models = _read(path, linker), linker.linked(project).models
    fits = {
        name: (share, model.file.path.parent == link.path.parent)
        for name, model in models.items()
        if model.file.content and (share := borrowed(model.file.content, link.content).share) >= FEW_BONES
    }
    if not fits:
        raise TonewrightError(
            f"{path}: no model of the project has the bones that its clips move; import the character first"
        )
    return [name for name, fit in fits.items() if fit == max(fits.values())]


def with_clip_file(project: Project, path: Path, linker: Linker) -> Project:
    for model in likely_borrowers(project, path, linker):
        project = with_borrowed_clips(project, model, [path], linker)
    return project
