"""Says what a file is, and what an import would read from it."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from tonewright.exchange.formats.heightmaps.packed import guessed_packing
from tonewright.exchange.formats.heightmaps.reader import RAW_SUFFIXES, read_heightmap
from tonewright.exchange.formats.maps.reader import MAP_SUFFIXES, read_map
from tonewright.exchange.formats.models.reader import MODEL_READERS, OnlyClipsError, read_clip_file, read_model
from tonewright.exchange.formats.palettes.reader import PALETTE_SUFFIXES, read_palette
from tonewright.exchange.formats.pixels import rgba_of, upright
from tonewright.exchange.formats.reading import read_bytes, reading
from tonewright.exchange.formats.signatures import why_unread
from tonewright.exchange.formats.sprites.animated import is_animated
from tonewright.exchange.formats.sprites.reader import aseprite_uses, read_sheet
from tonewright.exchange.formats.tiff import TIFF_SUFFIXES, holds_measurements
from tonewright.exchange.importing import KINDS, sprite_indexing
from tonewright.exchange.picture import PICTURE_SUFFIXES, opened_picture, picture_size
from tonewright.projects.errors import TonewrightError
from tonewright.projects.limits import MAX_SECONDS, MAX_SPRITE_SIDE
from tonewright.projects.settings.land import Terrain
from tonewright.projects.settings.life import Indexing
from tonewright.projects.settings.project import Project
from tonewright.world.assets.asset import Asset
from tonewright.world.assets.posing import pose
from tonewright.world.colour.spaces import to_hex
from tonewright.world.scene.packs import Swatches
from tonewright.world.sprites.indexing import solid_pixels

Facts = dict[str, Any]
_LABELS = {"levels": "Distinct heights", "colors": "Colours"}


def _likeliest_for_picture(path: Path) -> str:
    if holds_measurements(path):
        return "heightmap"
    if is_animated(path):
        return "sprite"
    with opened_picture(path) as opened:
        if opened.mode[0] in "IF":
            return "heightmap"
        is_grey_tiff = opened.mode == "L" and path.suffix.lower() in TIFF_SUFFIXES  # which sprites never are
        picture = upright(rgba_of(opened), opened)
    shorter, longer = sorted(picture.shape[:2])
    if guessed_packing(picture[..., :3], picture[..., 3]):
        return "heightmap"
    if picture[..., 3].min() < 128:
        return "sprite"
    if shorter == 1 or (longer >= 4 * shorter and not is_grey_tiff):
        return "palette"
    if (longer <= MAX_SPRITE_SIDE and not is_grey_tiff) or not solid_pixels(picture[:1]).all():
        return "sprite"
    rows = picture[:: 7 * (len(picture) // 2048 + 1), :, :3]
    is_grey, bends = np.ptp(rows[:, ::7], axis=2).max() <= 2, np.abs(np.diff(rows[..., 0].astype(np.int16), 2))
    return "heightmap" if is_grey and bends.sum() < 5 * bends.size else "reference"  # land is smooth; a print is not


def likely_kinds(path: Path) -> list[str]:
    """Likeliest first."""
    suffix = path.suffix.lower()
    if suffix in PICTURE_SUFFIXES:
        return list(dict.fromkeys([_likeliest_for_picture(path), *(kind for kind in KINDS if kind != "model")]))
    if uses := aseprite_uses(path):
        return uses
    if suffix == ".json":
        return ["map" if re.search(rb'"(tilesets|tilewidth|orientation)"', read_bytes(path)) else "sprite"]
    by_suffix = {
        PALETTE_SUFFIXES: "palette",
        RAW_SUFFIXES: "heightmap",
        MAP_SUFFIXES: "map",
        tuple(MODEL_READERS): "model",
    }
    if found := [kind for suffixes, kind in by_suffix.items() if suffix in suffixes]:
        return found
    cause = why_unread(path, "an asset") if path.is_file() else None
    cause = cause or f"{suffix or 'such'} files are not read; see the manual for those that are"
    raise TonewrightError(f"{path}: {cause}")


def _sheet_facts(path: Path, indexing: Indexing) -> Facts:
    sheet = read_sheet(path, indexing)
    return {
        "width": sheet.size[0],
        "height": sheet.size[1],
        "frames": len(sheet.every_duration),
        "frames_used": len(sheet.frames),
        "frame_size": sheet.frames[0].shape[1::-1],
        "milliseconds": sheet.every_duration,
        "tags": sheet.tags,
    }


def _heightmap_facts(path: Path, terrain: Terrain) -> Facts:
    heights = read_heightmap(path, terrain.raw, terrain.heights)
    low, high = heights.sample_range()
    return {
        "width": heights.samples.shape[1],
        "height": len(heights.samples),
        "levels": heights.distinct_samples(),
        "bit_depth": heights.bits,
        "byte_order": heights.byte_order or None,
        "sign": heights.sign or None,
        "encoding": heights.encoding,
        "min": low,
        "max": high,
        "voids": int(np.count_nonzero(heights.voids)) - heights.wild_samples,
        "wild_samples": heights.wild_samples,
        "guesses": {guess.setting: guess.words for guess in heights.guesses},
    }


def _map_facts(path: Path) -> Facts:
    tiles = read_map(path)
    return {
        "width": tiles.cells.shape[1],
        "height": len(tiles.cells),
        "filled": int((tiles.cells >= 0).sum()),
        "materials": {each.key: each.guess for each in tiles.kinds},
    }


def _clip_facts(asset: Asset) -> Facts:
    return {"clips": [{"name": each.name, "seconds": round(each.seconds, 6)} for each in asset.clips]}


def _model_facts(path: Path, clip: str | None, seconds: float) -> Facts:
    try:
        model = read_model(path)
    except OnlyClipsError:
        if clip is not None:
            raise
        return {"triangles": 0, "parts": [], **_clip_facts(read_clip_file(path))}
    asset, size, swatches = model.asset, model.size, Swatches.of(((model, 1.0),), ())
    if clip is not None:
        with reading(path, "a model"):
            size = pose(asset, asset.clip_named(clip), seconds).size()
            if not np.isfinite(size).all():
                raise TonewrightError("in that pose, some of its positions are not finite")
    return {
        "triangles": len(model.triangles),
        "size": size,
        "textures": model.texture_count,
        "colors": [to_hex(each) for each in model.main_colours],
        "swatches": [
            {"name": name, "color": to_hex(source), "share": round(float(share), 4)}
            for name, source, share in zip(swatches.names, swatches.sources, swatches.shares, strict=True)
        ],
        "parts": [part.name for part in asset.parts],
        **_clip_facts(asset),
    }


def _picture_facts(path: Path) -> Facts:
    width, height = picture_size(path)
    return {"width": width, "height": height}


def inspection(
    path: Path,
    kind: str,
    project: Project,
    indexing: Indexing | None = None,
    clip: str | None = None,
    seconds: float | None = None,
) -> Facts:
    """The project says how a heightmap is to be read. A model is measured at rest, or at a moment of a clip."""
    if clip is not None and kind != "model":
        raise TonewrightError(f"{path}: only a model has clips, and this is read as a {kind}")
    if seconds is not None and clip is None:
        raise TonewrightError("time: it is a moment of a clip, so name the clip too")
    if seconds is not None and not abs(seconds) <= MAX_SECONDS:
        raise TonewrightError(f"time: should be within ±{MAX_SECONDS:,.0f} seconds, not {seconds}")
    readers: dict[str, Callable[[], Facts]] = {
        "palette": lambda: {"colors": read_palette(path)},
        "sprite": lambda: _sheet_facts(path, indexing or sprite_indexing(project, path)),
        "heightmap": lambda: _heightmap_facts(path, project.terrain),
        "map": lambda: _map_facts(path),
        "model": lambda: _model_facts(path, clip, seconds or 0),
    }
    return {"kind": kind, **readers.get(kind, lambda: _picture_facts(path))()}


def summary(found: dict[str, Any], names_settings: bool = True) -> str:
    """A line for each fact, and then for each guess, with the setting that overrides it."""

    def brief(value: Any) -> str:
        if isinstance(value, dict) and value.keys() == {"name", "seconds"}:
            return f"{value['name']} ({value['seconds']:.3g} s)"
        if isinstance(value, dict) and value.keys() == {"name", "color", "share"}:
            return f"{value['name']} ({value['color']}, {value['share']:.0%})"
        if isinstance(value, dict):
            return f"{len(value)} kinds of tile"
        if isinstance(value, list | tuple):
            if len(value) > 2 and all(each == value[0] for each in value):
                return f"{brief(value[0])} each"
            return ", ".join(map(brief, value[:8])) + f" … ({len(value)})" * (len(value) > 8)
        return f"{value:.6g}" if isinstance(value, float) else str(value)

    facts = [
        f"{_LABELS.get(key, key.replace('_', ' ').capitalize())}: {brief(value)}"
        for key, value in found.items()
        if value not in (None, []) and key != "guesses"
    ]
    guesses = [
        f"Guessed: {words} ({setting})" if names_settings else f"Guessed: {words}"
        for setting, words in found.get("guesses", {}).items()
    ]
    return "\n".join(facts + guesses)
