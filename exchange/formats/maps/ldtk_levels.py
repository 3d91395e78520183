"""Finds the levels of an LDtk project, wherever they are saved, and where each lies."""

from dataclasses import dataclass, replace
from pathlib import Path

from tonewright.exchange.formats.json_kinds import LDTK_LEVEL, LDTK_PROJECT, json_document, kind_of, unexpected
from tonewright.exchange.formats.maps.tiled import Data
from tonewright.exchange.formats.reading import companion, optional, read_bytes, reading, warn
from tonewright.projects.errors import TonewrightError


@dataclass(frozen=True)
class Level:
    """A level, with its position and size in pixels."""

    x: int
    y: int
    width: int
    height: int
    layers: list[Data]  # those that are shown, lowest first


def _load(path: Path, kind: str) -> Data:
    with reading(path, kind):
        data = json_document(read_bytes(path), kind)
        if kind_of(data) != kind:
            raise unexpected(data, kind)
        return dict(data)


def project_of_level(path: Path, level: Data) -> tuple[Path, Data]:
    """The project that a level's file belongs to, with only that level. LDtk names their folder after it."""
    folder = path.absolute().parent.name
    project = companion(path.absolute(), f"../{folder}.ldtk")
    if not project.is_file():
        raise TonewrightError(f"it is one level of an LDtk project, and {folder}.ldtk is not beside its folder")
    return project, _load(project, LDTK_PROJECT) | {"worlds": [], "levels": [level]}


def _level(path: Path, data: Data) -> Level:
    layers = data.get("layerInstances")
    if layers is None and data.get("externalRelPath"):
        with optional("That level is left empty."):
            layers = _load(companion(path, data["externalRelPath"]), LDTK_LEVEL)["layerInstances"]
    shown = [each for each in reversed(layers or []) if each.get("visible", True) and float(each.get("__opacity", 1))]
    x, y, width, height = (int(data.get(key, 0)) for key in ("worldX", "worldY", "pxWid", "pxHei"))
    if min(width, height) < 1:
        raise ValueError(f"a level is {width}×{height} pixels")
    return Level(x, y, width, height, shown)


def _world(path: Path, world: Data) -> list[Level]:
    """Depths are floors, one over another, so only that nearest the ground is taken."""
    entries = world["levels"]
    layout = str(world.get("worldLayout")).lower()
    depths = [int(entry.get("worldDepth", 0)) for entry in entries]
    depth = min(depths, key=lambda each: (abs(each), each))
    levels = [_level(path, entry) for entry, own in zip(entries, depths, strict=True) if own == depth]
    if len(levels) < len(entries):
        warn(f"{path}: only the levels at depth {depth} are used, which are {len(levels)} of {len(entries)}")
    if layout in ("free", "gridvania"):
        return levels
    placed, x, y = [], 0, 0  # a linear layout gives no places, only an order
    for level in levels:
        placed.append(replace(level, x=x, y=y))
        x, y = (0, y + level.height) if layout == "linearvertical" else (x + level.width, 0)
    return placed


def placed_levels(path: Path, project: Data) -> list[Level]:
    """Counted from the top left of them all. Each world has its own origin, so they go one under another."""
    placed: list[Level] = []
    bottom = 0
    for world in project.get("worlds") or [project]:
        if world.get("levels"):
            levels = _world(path, world)
            left, top = min(level.x for level in levels), min(level.y for level in levels)
            placed += [replace(level, x=level.x - left, y=level.y - top + bottom) for level in levels]
            bottom = max(level.y + level.height for level in placed)
    if not placed:
        raise TonewrightError("it has no levels")
    return placed
