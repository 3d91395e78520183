"""Tells the files that an earlier export left in a folder from the user's own.

A folder has a manifest of checksums, so a file that was edited since counts as the user's. Numbered frames carry a mark
instead, so that their folder holds frames alone. Release 1 wrote neither, and its files are known by content and date.
"""

import filecmp
import hashlib
import json
import re
import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import png
from PIL import Image

from tonewright.projects.errors import TonewrightError
from tonewright.projects.jsontext import parse_object

MANIFEST = ".tonewright-export.json"
ATLAS_FILES = ("atlas.png", "atlas_index.png", "atlas.json")
FRAME_MARK = {"Software": "Tonewright"}
_COPY_SECONDS = 2  # by which copying a folder may reorder its files' dates
_FRAME = re.compile(r"\d{4,}\.png")
_UNREADABLE = (TonewrightError, OSError, ValueError, LookupError, TypeError, AttributeError, png.Error, zlib.error)

# What release 1 put in a kit: files that were always the same, by checksum, and the names of those that it generated.
_RELEASE_1_FIXED = {
    "README.md": "0eec0c8f716e127c",
    "package.json": "2f7cab025a12e527",
    "index.html": "f7306d70101d9b1a",
    "three/camera.js": "1b9af2eaf0ca0daf",
    "three/demo.js": "17ffe1032202f807",
    "three/programs.js": "03624d035b120a66",
    "three/shadows.js": "53df7df55cf91df2",
    "three/surfaces.js": "e1170e6d2a0b37da",
    "three/tonewright.js": "dcaea565d0a2d318",
}
_RELEASE_1_GENERATED = re.compile(
    r"look\.preset\.json|scene\.glb|palette_lookup\.png|godot/(pixel|print)\.(gd)?shader"
    r"|three/(shaders\.js|look\.json|look\.bin)|side/(clouds|paint_[\w.]+|atlas|atlas_index)\.png|side/atlas\.json"
)


def _content(path: Path) -> bytes:
    """The bytes to take a checksum of. Line ends are normalised, since Git may change those of a text file."""
    content = path.read_bytes()
    return content if b"\0" in content[:8000] else content.replace(b"\r\n", b"\n")


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _json(path: Path) -> dict[str, object]:
    with suppress(*_UNREADABLE):
        return parse_object(path.read_bytes()) if path.is_file() else {}
    return {}


def _is_plain_png(path: Path) -> bool:
    """Whether it is a PNG with none of the chunks that a paint program adds."""
    names = [name for name, _ in png.Reader(bytes=path.read_bytes()).chunks()]
    return set(names) <= {b"IHDR", b"IDAT", b"IEND", b"iTXt"}


def _is_our_frame(path: Path, draft: Path) -> bool:
    chunks = list(png.Reader(bytes=path.read_bytes()).chunks())
    with Image.open(path) as old, Image.open(draft) as new:
        if old.info or not _is_plain_png(path):
            return old.info == FRAME_MARK and _is_plain_png(path)
        if old.mode != "RGB" or old.getcolors(256) is None:
            return old.size == new.size and old.mode in ("RGB", "RGBA")
        # Release 1 left the rows of such a picture unfiltered, which other programs do not.
        rows = zlib.decompress(b"".join(body for name, body in chunks if name == b"IDAT"))
        return not any(rows[:: 3 * old.width + 1])


def _is_atlas_index(path: Path) -> bool:
    meta = _json(path).get("meta")
    return isinstance(meta, dict) and meta.get("app") == "Tonewright" and "index" in meta


def is_release_1_atlas_folder(path: Path) -> bool:
    """Release 1 could put a kit's atlas in a folder named `atlas.png`. Godot adds an `.import` for each picture."""
    return _is_atlas_index(path / "atlas.json") and {
        file.name.removesuffix(".import") for file in path.iterdir()
    } <= set(ATLAS_FILES)


def _is_no_newer(path: Path, *last_written: Path) -> bool:
    """With no checksum, only its date shows that a file was edited after the export."""
    return path.stat().st_mtime <= max(each.stat().st_mtime for each in last_written if each.exists()) + _COPY_SECONDS


def _is_from_release_1(folder: Path, name: str) -> bool:
    path = folder / name
    if name in _RELEASE_1_FIXED:
        untitled = re.sub(rb"<title>.*</title>", b"<title>$title</title>", _content(path))
        return _checksum(untitled) == _RELEASE_1_FIXED[name]
    if name.endswith(".png") and not _is_plain_png(path):
        return False
    if name.endswith(".glb") and b'"generator": "Tonewright' not in path.read_bytes()[:200]:
        return False
    if _RELEASE_1_GENERATED.fullmatch(name):
        is_kit = _content(folder / "three/shaders.js").startswith(b"// Generated from Tonewright's own shaders.")
        last = (folder / each for each in ("three/shaders.js", "side/atlas.json", "side/atlas.png/atlas.json"))
        return is_kit and _is_no_newer(path, *last)
    if name in ATLAS_FILES:
        return _is_atlas_index(folder / "atlas.json") and _is_no_newer(path, folder / "atlas.json")
    maps = json.loads(_content(folder / "maps.json"))
    listed = {
        *(maps[key] for key in ("heights", "water", "ground")),
        *maps["coverage"].values(),
        *maps["paint"].values(),
    }
    return name in {"maps.json", *listed} and _is_no_newer(path, folder / "maps.json")


def foreign_files(folder: Path, drafts: Mapping[str, Path]) -> list[Path]:
    """The files that an export would replace and no export wrote. `drafts` holds each one's replacement, by name."""
    manifest = _json(folder / MANIFEST)

    def is_ours(name: str) -> bool:
        with suppress(*_UNREADABLE):
            if filecmp.cmp(folder / name, drafts[name], shallow=False):
                return True
            if _FRAME.fullmatch(name):
                return _is_our_frame(folder / name, drafts[name])
            if name in manifest:
                return manifest[name] == _checksum(_content(folder / name))
            return _is_from_release_1(folder, name)
        return False

    return [folder / name for name in drafts if (folder / name).is_file() and not is_ours(name)]


def manifest_of(folder: Path, drafts: Mapping[str, Path]) -> dict[str, object]:
    """The folder's new manifest, which keeps the entries of other exports to the same folder."""
    own = {name: _checksum(_content(draft)) for name, draft in drafts.items() if not _FRAME.fullmatch(name)}
    return dict(sorted((_json(folder / MANIFEST) | own).items())) if own else {}
