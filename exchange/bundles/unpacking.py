"""Opens a bundle by way of a cached copy, and moves its files out of that cache when the project is saved."""

import filecmp
import hashlib
import lzma
import os
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path

import platformdirs

from tonewright.exchange.carrying import carried, relinked
from tonewright.exchange.linking import Linker
from tonewright.exchange.writing.delivery import Delivery, make_folder
from tonewright.exchange.writing.names import portable_path
from tonewright.projects.errors import TonewrightError
from tonewright.projects.files import SUFFIX, read_project
from tonewright.projects.inputs import open_input
from tonewright.projects.limits import MAX_BUNDLE_BYTES, MAX_BUNDLE_FILES
from tonewright.projects.links import real_path
from tonewright.projects.settings.project import Project

Entries = dict[str, zipfile.ZipInfo]
_DAMAGE = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error, lzma.LZMAError)


def _cache() -> Path:
    return real_path(platformdirs.user_data_path("tonewright", appauthor=False) / "bundles")


def _numbered(folder: Path) -> Iterator[Path]:
    return (folder.with_name(f"{folder.name} {number}") if number > 1 else folder for number in count(1))


def _entries(bundle: zipfile.ZipFile) -> Entries:
    """The zip's files, by names that cannot leave the folder. Some Windows programs write backslashes."""
    listed = bundle.infolist()
    entries = Entries()
    if len(listed) > MAX_BUNDLE_FILES or sum(entry.file_size for entry in listed) > MAX_BUNDLE_BYTES:
        raise ValueError(f"it is over the limit of {MAX_BUNDLE_FILES} files and {MAX_BUNDLE_BYTES >> 30} GB")
    for entry in listed:
        parts = entry.filename.replace("\\", "/").split("/")
        if parts[-1].strip(".") and "__MACOSX" not in parts:
            entry.filename = "/".join(part for part in parts if part.strip(".") and not part.endswith(":"))
            if os.name == "nt":
                entry.filename = portable_path(entry.filename)
            entries[entry.filename] = entry
    return entries


def _checksum(path: Path) -> int | None:
    if not path.is_file():
        return None
    checksum = 0
    with path.open("rb") as file:
        for block in iter(partial(file.read, 2**20), b""):
            checksum = zlib.crc32(block, checksum)
    return checksum


def _unpacked(bundle: zipfile.ZipFile, entries: Entries, first_choice: Path) -> Path:
    """A copy that differs from the bundle is left where it is, since someone may have edited a file in it."""

    def is_whole(folder: Path) -> bool:
        return all(_checksum(folder / name) == entry.CRC for name, entry in entries.items())

    folder = next(each for each in _numbered(first_choice) if not each.exists() or is_whole(each))
    if not folder.exists():
        make_folder(folder.parent)
        with tempfile.TemporaryDirectory(dir=folder.parent) as draft:
            bundle.extractall(Path(draft, "whole"), entries.values())
            if not folder.exists():  # another process may have been quicker
                Path(draft, "whole").rename(folder)
    return folder


def open_bundle(path: Path) -> Project:
    try:
        with open_input(path) as file, zipfile.ZipFile(file) as bundle:
            entries = _entries(bundle)
            names = [name for name in entries if name.lower().endswith(SUFFIX)]
            if len(names) != 1:
                raise ValueError(f"it should hold one {SUFFIX} file, and holds {len(names)}")
            file.seek(0)
            digest = hashlib.sha256()
            for block in iter(partial(file.read, 2**20), b""):
                digest.update(block)
            folder = _unpacked(bundle, entries, _cache() / digest.hexdigest()[:16])
    except _DAMAGE as error:
        raise TonewrightError(f"{path}: cannot open the bundle: {getattr(error, 'strerror', '') or error}") from None
    return read_project(folder / names[0])


def with_own_copies(project: Project, path: Path, linker: Linker, delivery: Delivery) -> Project:
    """Copies whatever the project uses from the cache to a folder beside `path`, replacing nothing there."""
    cache = _cache()
    cached = [need for need in carried(project) if cache in need.link.path.parents]
    if not cached:
        return project
    files = {file for need in cached for file in linker.files_of(need) if cache in file.parents}
    is_one_bundle = len({file.relative_to(cache).parts[0] for file in files}) == 1
    places = {file: Path(*file.relative_to(cache).parts[is_one_bundle:]) for file in files}
    if all(place.parts[:-1][:1] == ("assets",) for place in places.values()):
        places = {file: place.relative_to("assets") for file, place in places.items()}
    present = sorted(file for file in files if file.is_file())

    def has_room(folder: Path) -> bool:
        taken = [file for file in present if (folder / places[file]).exists()]
        return not folder.is_file() and all(filecmp.cmp(file, folder / places[file], shallow=False) for file in taken)

    home = next(filter(has_room, _numbered(real_path(path).parent / f"{path.stem} assets")))
    for file in present:
        if not (home / places[file]).exists():
            for folder in reversed(places[file].parents):
                delivery.make_folder(home / folder)
            with file.open("rb") as source, delivery.open(home / places[file]) as copy:
                shutil.copyfileobj(source, copy)
    return relinked(project, {need.link.path: home / places[need.link.path] for need in cached})
