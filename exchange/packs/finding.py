"""Works out which files an import of several files or folders takes, and which belong together."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from tonewright.exchange.formats.heightmaps.reader import RAW_SUFFIXES
from tonewright.exchange.formats.maps.reader import MAP_SUFFIXES
from tonewright.exchange.formats.models.reader import MODEL_READERS
from tonewright.exchange.formats.palettes.reader import PALETTE_SUFFIXES
from tonewright.exchange.formats.signatures import PICTURE_SUFFIXES
from tonewright.exchange.formats.sprites.reader import SPRITE_SUFFIXES
from tonewright.projects.errors import TonewrightError
from tonewright.projects.limits import MAX_IMPORT_FILES

_BEST_FIRST = list(MODEL_READERS)
_SIDECARS = (".bin", ".mtl")
# In a folder, a .txt is far more often a licence than a palette.
_OTHER_SUFFIXES = {*RAW_SUFFIXES, *MAP_SUFFIXES, *PALETTE_SUFFIXES, *SPRITE_SUFFIXES, *PICTURE_SUFFIXES} - {".txt"}
_FORMAT = re.compile(r"(gltf|glb|fbx|obj|vox)([ _-]?(format|files?|exports?|binary|embedded)| ?\(.*\))?", re.IGNORECASE)
_GENERIC = re.compile(r"(3d[ _-]?)?(models?|meshes|assets?|exports?|sources?|files)|3d", re.IGNORECASE)
_DEEPEST_SORTING = 2  # folders under a format's own, as in gltf/buildings/red
_MOST_SEARCHED = 100 * MAX_IMPORT_FILES

Formats = list[Path]  # the files of one piece, with the best format first


@dataclass(frozen=True)
class Found:
    packs: dict[Path, list[Formats]]  # by the folder that each is named after
    others: list[Path]


def absolute(path: Path) -> Path:
    return Path(os.path.normpath(path.absolute()))


def is_model(path: Path) -> bool:
    return path.suffix.lower() in MODEL_READERS


def kit_folder(folder: Path) -> Path:
    """The folder that a kit is known by. It lies above any that only sort it, such as Models/GLB format."""
    nearest = (folder, *folder.parents)[: _DEEPEST_SORTING + 1]
    folder = next((each for each in nearest if _FORMAT.fullmatch(each.name)), folder)
    while _FORMAT.fullmatch(folder.name) or _GENERIC.fullmatch(folder.name):
        folder = folder.parent
    return folder


def piece_key(path: Path) -> tuple[str, ...]:
    """The same for a piece in each of its formats."""
    while is_model(path):  # some kits have "wall.gltf.glb"
        path = path.with_suffix("")
    return (*(part for part in path.parent.parts if not _FORMAT.fullmatch(part)), path.name.lower())


def is_hidden(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def _too_many(subject: object) -> TonewrightError:
    return TonewrightError(f"{subject}: too many files; one import takes at most {MAX_IMPORT_FILES:,}")


def _files_under(folder: Path, checkpoint: Callable[[], None]) -> Iterator[Path]:
    searched = 0
    for above, folders, names in os.walk(folder):
        checkpoint()
        folders[:] = sorted(name for name in folders if not is_hidden(name))
        if (searched := searched + len(names)) > _MOST_SEARCHED:
            raise _too_many(folder)
        yield from (Path(above, name) for name in sorted(names) if not is_hidden(name))


def _taken_from(folder: Path, kind: str | None, checkpoint: Callable[[], None]) -> list[Path]:
    """Beside models, the other files are their textures, previews and licences."""
    files = list(_files_under(folder, checkpoint))
    models = [path for path in files if is_model(path)] if kind in (None, "model") else []
    others = [path for path in files if path.suffix.lower() in _OTHER_SUFFIXES] if kind != "model" else []
    if not (models or others):
        raise TonewrightError(f"{folder}: this folder holds no {kind or 'file'} of a kind that is read")
    return models or others


def found_in(paths: Sequence[Path], kind: str | None = None, checkpoint: Callable[[], None] = lambda: None) -> Found:
    """With a `kind`, every file is taken to be one. `checkpoint` may raise to stop a long search."""
    homes: dict[Path, Path] = {}
    for path in map(absolute, paths):
        if path.is_dir():
            homes = homes | dict.fromkeys(_taken_from(path, kind, checkpoint), kit_folder(path))
        elif len(paths) == 1 or not (is_hidden(path.name) or path.suffix.lower() in _SIDECARS):
            homes.setdefault(path, kit_folder(path.parent))
    pieces: dict[tuple[str, ...], Formats] = {}
    others = []
    for path in homes:
        if is_model(path) and kind in (None, "model"):
            pieces.setdefault(piece_key(path), []).append(path)
        else:
            others.append(path)
    if len(pieces) + len(others) > MAX_IMPORT_FILES:
        raise _too_many(paths[0] if len(paths) == 1 else f"{paths[0]} and the rest")
    packs: dict[Path, list[Formats]] = {}
    for formats in pieces.values():
        formats.sort(key=lambda path: _BEST_FIRST.index(path.suffix.lower()))
        packs.setdefault(homes[formats[0]], []).append(formats)
    return Found(packs, others)
