"""Packs a bundle. A project may come from anyone and name any file, so only assets go in."""

import os
import shutil
import stat
import zipfile
from dataclasses import dataclass, field
from pathlib import Path

from tonewright.exchange.bundles import BUNDLE_SUFFIX
from tonewright.exchange.carrying import carried, relinked
from tonewright.exchange.exports.job import ExportJob, file_names
from tonewright.exchange.formats.heightmaps.reader import RAW_SUFFIXES
from tonewright.exchange.formats.maps.reader import MAP_SUFFIXES
from tonewright.exchange.formats.models.reader import MODEL_READERS
from tonewright.exchange.formats.sprites.reader import SPRITE_SUFFIXES
from tonewright.exchange.linking import Linker
from tonewright.exchange.picture import PICTURE_SUFFIXES
from tonewright.exchange.writing.names import portable_path
from tonewright.projects.edits import with_values
from tonewright.projects.errors import TonewrightError
from tonewright.projects.files import SUFFIX, to_bytes
from tonewright.projects.limits import MAX_BUNDLE_BYTES, MAX_BUNDLE_FILES
from tonewright.projects.links import real_path
from tonewright.projects.settings.project import Project

_COMPANION_SUFFIXES = (".bin", ".mtl", ".tsx", ".tsj")
_USUAL_SUFFIXES = (
    *PICTURE_SUFFIXES,
    *SPRITE_SUFFIXES,
    *RAW_SUFFIXES,
    *MAP_SUFFIXES,
    *MODEL_READERS,
    *_COMPANION_SUFFIXES,
)
_UNIX = 3


@dataclass(frozen=True)
class Contents:
    files: dict[Path, set[Path]] = field(default_factory=dict)  # for each linked file, those that go in
    notes: dict[Path, str] = field(default_factory=dict)  # on any that is left out, or is of an unusual kind


def bundle_contents(project: Project) -> Contents:
    contents = Contents()
    linker = Linker(lambda _: None)  # a fresh one, so that it has no last good versions to fall back on
    for need in carried(project):
        linker.link(need)
        packed = contents.files.setdefault(need.link.path, set())
        for file in linker.files_of(need):
            if not os.path.isfile(file):  # noqa: PTH113, since Path raises for a name that is too long
                if file == need.link.path:
                    contents.notes[file] = "missing, so the bundle links to it and does not hold it"
            elif not linker.was_read(need, file):
                contents.notes[file] = (
                    "left out of the bundle, since it could not be read as what the project takes it for"
                )
            else:
                packed.add(file)
                # Any bytes at all will pass for a glTF buffer or a raw heightmap, so the name is all there is to go by.
                if real_path(file).suffix.lower() not in _USUAL_SUFFIXES:
                    contents.notes[real_path(file)] = (
                        "packed, though it is not named like an asset; check before sharing"
                    )
    return contents


def _entry(name: str, size: int) -> zipfile.ZipInfo:
    """A zip entry with a fixed date and system, so that the same project always gives the same bytes."""
    entry = zipfile.ZipInfo(name)
    entry.compress_type, entry.file_size = zipfile.ZIP_DEFLATED, size
    entry.create_system, entry.external_attr = _UNIX, (stat.S_IFREG | 0o644) << 16
    return entry


def _members(asset: Path, files: set[Path], folder: str) -> dict[Path, str]:
    """Their names in the zip. A file from another drive goes beside the asset, where its reader looks next."""
    places = {file: file if file.anchor == asset.anchor else asset.with_name(file.name) for file in (asset, *files)}
    common = os.path.commonpath([place.parent for place in places.values()])
    return {
        file: portable_path(Path("assets", folder, place.relative_to(common)).as_posix())
        for file, place in places.items()
    }


def export_bundle(job: ExportJob) -> None:
    """Each asset gets a folder, in which the files that it names keep their places."""
    job.suffix((BUNDLE_SUFFIX,))
    contents = bundle_contents(job.project)
    root = real_path(job.path).parent
    job.warnings += [f"{file}: {note}" for file, note in contents.notes.items()]
    places: dict[Path, Path] = {}
    members: dict[str, Path] = {}
    folders = file_names(asset.stem for asset in contents.files)
    for (asset, files), folder in zip(contents.files.items(), folders, strict=True):
        names = _members(asset, files, folder)
        places[asset] = root / names[asset]
        for file in sorted(files):
            if members.setdefault(names[file], file) != file:
                raise TonewrightError(f"{file}: it would have the same name in the bundle as {members[names[file]]}")
    text = to_bytes(with_values(relinked(job.project, places), {"export.file": None}), job.path)
    sizes = {name: members[name].stat().st_size for name in sorted(members)}
    if len(sizes) >= MAX_BUNDLE_FILES or sum(sizes.values()) + len(text) > MAX_BUNDLE_BYTES:
        raise TonewrightError(
            f"{job.path}: a bundle holds at most {MAX_BUNDLE_FILES} files and {MAX_BUNDLE_BYTES >> 30} GB"
        )
    with job.delivery.open(job.path) as stream, zipfile.ZipFile(stream, "w") as bundle:
        bundle.writestr(_entry(file_names([job.path.stem])[0] + SUFFIX, len(text)), text)
        for done, (name, size) in enumerate(sizes.items()):
            job.progress(done / len(sizes))
            with members[name].open("rb") as source, bundle.open(_entry(name, size), "w") as packed:
                shutil.copyfileobj(source, packed)
