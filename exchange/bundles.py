"""Bundles: a zip of a project with the files that it links to."""

import hashlib
import os
import tempfile
import zipfile
import zlib
from pathlib import Path

import platformdirs

from tonewright.exchange.exports.job import ExportJob, file_names
from tonewright.exchange.linking import needs
from tonewright.projects.atomic import make_folder
from tonewright.projects.edits import with_values
from tonewright.projects.errors import TonewrightError
from tonewright.projects.files import SUFFIX, read_project, to_text
from tonewright.projects.limits import MAX_BUNDLE_BYTES, MAX_BUNDLE_FILES
from tonewright.projects.settings.project import Project

BUNDLE_SUFFIX = ".zip"


def export_bundle(job: ExportJob) -> None:
    """Each asset gets a folder, in which the files that it names keep their places."""
    job.suffix((BUNDLE_SUFFIX,))
    wanted, root = list(needs(job.project)), job.path.absolute().parent
    assets = {need.link.path: job.linker.files_of(need) for need in wanted}
    places: dict[Path, Path] = {}
    members: dict[Path, Path] = {}
    for (asset, files), folder in zip(assets.items(), file_names(path.stem for path in assets), strict=True):
        present = {Path(os.path.normpath(file)) for file in files if file.is_file()}
        common = os.path.commonpath([file.parent for file in (asset, *present)])
        places[asset] = Path("assets", folder, asset.relative_to(common))
        members |= {Path("assets", folder, file.relative_to(common)): file for file in sorted(present)}
        if asset not in present:
            job.warnings.append(f"{asset}: missing, so the bundle links to it and does not hold it")
    project = with_values(
        job.project, {"export.file": None} | {need.keys: root / places[need.link.path] for need in wanted}
    )
    with (
        job.delivery.open(job.path) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as bundle,
    ):
        bundle.writestr(file_names([job.path.stem])[0] + SUFFIX, to_text(project, job.path))
        for done, (name, source) in enumerate(members.items()):
            job.progress(done / len(members))
            bundle.write(source, name.as_posix())


def _unpack(bundle: zipfile.ZipFile, folder: Path) -> None:
    entries = bundle.infolist()
    if len(entries) > MAX_BUNDLE_FILES or sum(entry.file_size for entry in entries) > MAX_BUNDLE_BYTES:
        raise ValueError(f"it is over the limit of {MAX_BUNDLE_FILES} files and {MAX_BUNDLE_BYTES >> 30} GB")
    make_folder(folder.parent)
    with tempfile.TemporaryDirectory(dir=folder.parent) as draft:
        bundle.extractall(Path(draft, "whole"))  # which keeps every name inside the folder
        Path(draft, "whole").rename(folder)


def open_bundle(path: Path) -> Project:
    """It is unpacked once, into the user's data folder."""
    try:
        with path.open("rb") as file, zipfile.ZipFile(file) as bundle:
            names = [name for name in bundle.namelist() if name.lower().endswith(SUFFIX) and "__MACOSX" not in name]
            if len(names) != 1:
                raise ValueError(f"it should hold one {SUFFIX} file, and holds {len(names)}")
            file.seek(0)
            digest = hashlib.file_digest(file, "sha256").hexdigest()[:16]
            folder = platformdirs.user_data_path("tonewright", appauthor=False) / "bundles" / digest
            if not folder.is_dir():
                _unpack(bundle, folder)
    except (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        raise TonewrightError(f"{path}: cannot open the bundle: {getattr(error, 'strerror', '') or error}") from None
    return read_project(
        next(file for file in folder.rglob(f"*{names[0][-len(SUFFIX) :]}") if "__MACOSX" not in file.parts)
    )
