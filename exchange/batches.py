"""Imports several files, or folders, at once. One that cannot be read is named, and the rest arrive."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from tonewright.exchange.borrowing import likely_borrowers, with_clip_file
from tonewright.exchange.formats.models.reader import OnlyClipsError
from tonewright.exchange.formats.reading import Record, recording
from tonewright.exchange.formats.signatures import PICTURE_SUFFIXES
from tonewright.exchange.importing import imported
from tonewright.exchange.inspecting import inspection, likely_kinds
from tonewright.exchange.linking import Linker, model_need
from tonewright.exchange.packs.adding import Warn, with_pack
from tonewright.exchange.packs.finding import Formats, Found, found_in, kit_folder, piece_key
from tonewright.exchange.packs.planning import PackPlan, likely_level, pack_names, planned
from tonewright.exchange.packs.rescaling import pack_scales
from tonewright.exchange.packs.sizing import kits_among
from tonewright.projects.edits import with_values
from tonewright.projects.errors import TonewrightError, explaining_system_errors
from tonewright.projects.links import Link
from tonewright.projects.schema import Keys
from tonewright.projects.settings.project import Project

Progress = Callable[[float], None]
_BESIDE_MODELS = ("sprite", "palette")  # any other picture among models is more likely a preview or a spare texture


@dataclass(frozen=True)
class Batch:
    """Files that have been read, and how they are to arrive."""

    packs: list[PackPlan] = field(default_factory=list)
    others: dict[Path, str] = field(default_factory=dict)  # with the kind of each
    clip_files: list[Path] = field(default_factory=list)  # with no mesh, for the models that they fit
    problems: list[str] = field(default_factory=list)  # each names a file that is left out, and the cause

    @property
    def piece_count(self) -> int:
        return sum(len(plan.pieces) for plan in self.packs)


@contextmanager
def _noting(note: Warn, path: Path) -> Iterator[None]:
    try:
        with explaining_system_errors():
            yield
    except TonewrightError as error:
        note(str(error) if str(error).startswith(str(path)) else f"{path}: {error}")


def _first_readable(formats: Formats, read: Callable[[Path], Link], batch: Batch) -> Link | None:
    for path in formats:
        with _noting(batch.problems.append, path):
            try:
                return read(path)
            except OnlyClipsError:
                batch.clip_files.append(path)
                break
    return None


def _kind_of_other(project: Project, path: Path, kind: str | None, has_models: bool) -> str:
    kind_found = kind or likely_kinds(path)[0]
    is_stray = has_models and path.suffix.lower() in PICTURE_SUFFIXES and kind_found not in _BESIDE_MODELS
    if kind_found == "reference" or is_stray:
        raise TonewrightError(f"{path}: this picture could be several things, so import it by itself")
    inspection(path, kind_found, project)
    return kind_found


def _read_others(
    project: Project, found: Found, linker: Linker, kind: str | None, batch: Batch, step: Callable[[], None]
) -> None:
    """Pictures come last, since another file may name one as its own."""
    models = (path for pieces in found.packs.values() for formats in pieces for path in formats)
    named = {each for path in (models if found.others else ()) for each in linker.files_of(model_need(path))}
    for path in sorted(found.others, key=lambda path: path.suffix.lower() in PICTURE_SUFFIXES):
        if path not in named:
            record = Record()
            with _noting(batch.problems.append, path), recording(record):
                batch.others[path] = _kind_of_other(project, path, kind, bool(found.packs))
            named.update(record.files)
        step()


def read_batch(
    project: Project,
    paths: Sequence[Path],
    linker: Linker,
    kind: str | None = None,
    *,
    level: bool | None = None,
    progress: Progress = lambda _: None,
) -> Batch:
    """Safe to call off the UI thread. `level` overrides the guess, and `progress` cancels by raising."""
    found, batch = found_in(paths, kind, lambda: progress(0)), Batch()
    pieces_found = sum(map(len, found.packs.values()))
    if level and pieces_found != 1:
        raise TonewrightError(f"level: a level is one model's file, and this import has {pieces_found}")
    shares = (done / (pieces_found + len(found.others)) for done in range(1, pieces_found + len(found.others) + 1))
    read, names = linker.model_reader(project), pack_names(project)
    known = {piece_key(model.file.path): model.file.path for model in project.models.values()}
    for folder, candidates in found.packs.items():
        pieces: list[Link] = []
        for formats in candidates:
            formats.sort(key=lambda path: known.get(piece_key(path)) != path)  # so that no piece comes in twice
            pieces += filter(None, [_first_readable(formats, read, batch)])
            progress(next(shares))
        for home, kit in kits_among(folder, pieces).items() if pieces else ():
            whole = likely_level(kit) if level is None else kit[0] if level else None
            batch.packs.append(planned(project, home, kit, whole, is_alone=pieces_found == 1, names=names))
    _read_others(project, found, linker, kind, batch, lambda: progress(next(shares)))
    if not batch.packs:
        for path in batch.clip_files[:]:
            batch.clip_files.remove(path)
            with _noting(batch.problems.append, path):
                likely_borrowers(project, path, linker)
                batch.clip_files.append(path)
    if not (batch.packs or batch.others or batch.clip_files):
        raise TonewrightError("\n".join(batch.problems) or "files: all are hidden files, or parts of models not given")
    return batch


def with_level(project: Project, batch: Batch, is_level: bool) -> Batch:
    """For a batch with one model, which is planned again as a whole level or as a piece."""
    (piece,) = batch.packs[0].pieces
    folder, level = kit_folder(piece.path.parent), piece if is_level else None
    return replace(batch, packs=[planned(project, folder, [piece], level, is_alone=True, names=pack_names(project))])


def with_choices(project: Project, batch: Batch, pack: str | None, scale: float | None, is_placed: bool) -> Batch:
    """The same choices for every pack. Pieces that are sent to one pack take one scale."""
    if pack is not None and scale is None and batch.packs:
        scale = pack_scales(project).get(pack, batch.packs[0].scale)
    packs = [
        replace(plan, name=plan.name if pack is None else pack, scale=scale or plan.scale, is_placed=is_placed)
        for plan in batch.packs
    ]
    return replace(batch, packs=packs)


def with_batch(project: Project, batch: Batch, linker: Linker, warn: Warn, material: str = "grass") -> Project:
    """Models come last, since another file may bring the land that they stand on."""
    for path, kind in batch.others.items():
        with _noting(warn, path):
            project = imported(project, path, kind, linker, material).project
    project = linker.linked(project) if batch.packs else project
    for plan in batch.packs:
        project = with_pack(project, plan, warn)
    for path in batch.clip_files:
        with _noting(warn, path):
            project = with_clip_file(project, path, linker)
    return project


def with_own_looks(before: Project, after: Project, colours: bool, outline: bool) -> Project:
    """Lets what an import has added keep its files' colours, and its sprites the outlines that they were drawn with."""
    sprites = [name for name, each in after.sprites.items() if each.file and name not in before.sprites]
    packs = {model.pack for name, model in after.models.items() if name not in before.models}
    changes: dict[Keys, object] = {("sprites", name, "outline"): 0 for name in sprites if outline}
    changes |= {("sprites", name, "colours"): "own" for name in sprites if colours}
    changes |= {("packs", name, "colours"): "exact" for name in packs if colours}
    return with_values(after, changes)
