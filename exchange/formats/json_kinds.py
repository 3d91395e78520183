"""Identifies what a JSON file holds, so that a valid file of another kind is not reported as damaged."""

import json
from typing import Any

from tonewright.exchange.formats.reading import json_of
from tonewright.projects.errors import TonewrightError

SHEET = "a sprite sheet"
TILED_MAP = "a Tiled map"
LDTK_PROJECT = "an LDtk project"
LDTK_LEVEL = "an LDtk level"
TILESET = "a tileset"
_MULTI_ATLAS, _TILED_WORLD = "a TexturePacker multi-atlas", "a Tiled world"
_ADVICE = {
    TILESET: "import a map that uses it",
    _TILED_WORLD: "import one of its maps",
    _MULTI_ATLAS: "export it as JSON (Hash) or JSON (Array)",
}


def _has_frames(data: dict[str, Any]) -> bool:
    frames = data.get("frames")
    entries = list(frames.values()) if isinstance(frames, dict) else frames
    return isinstance(entries, list) and (not entries or any(isinstance(e, dict) and "frame" in e for e in entries))


def kind_of(data: Any) -> str | None:
    """By the keys that mark each kind. Tiled's XML is told apart too, once it is in the JSON form."""
    if not isinstance(data, dict):
        return None
    keys = data.keys()
    stated = data.get("type")
    is_tiled = keys & {"orientation", "tilesets", "tilewidth", "infinite"} and keys & {"layers", "width"}
    marks = {
        SHEET: _has_frames(data),
        LDTK_PROJECT: "defs" in keys and keys & {"levels", "worlds"},
        LDTK_LEVEL: "layerInstances" in keys,
        TILESET: stated == "tileset" or "tilecount" in keys or keys >= {"tilewidth", "image"},
        TILED_MAP: stated == "map" or is_tiled or keys >= {"width", "height", "layers"},
        _TILED_WORLD: stated == "world" or isinstance(data.get("maps"), list),
        _MULTI_ATLAS: keys >= {"textures", "meta"},
        "a glTF model": keys >= {"asset", "meshes"},
    }
    return next((kind for kind, is_marked in marks.items() if is_marked), None)


def unexpected(data: Any, expected: str) -> TonewrightError:
    if (kind := kind_of(data)) is None:
        return TonewrightError(f"expected {expected}, and it holds something else")
    return TonewrightError("; ".join(filter(None, (f"it is {kind}, not {expected}", _ADVICE.get(kind)))))


def json_document(content: bytes, expected: str) -> Any:
    """Text that does not even start as JSON is another kind of file, and not a broken one."""
    try:
        return json_of(content)
    except json.JSONDecodeError as error:
        if error.doc.lstrip().startswith(("{", "[")):
            raise
        start = error.doc.strip().partition("\n")[0].strip()[:20]
        raise TonewrightError(f"it starts with {start!r}, which is not JSON; expected {expected}") from None
