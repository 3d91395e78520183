"""Reads a picture, still or animated, as an index sprite."""

from pathlib import Path

from tonewright.exchange.formats.sprites.reader import is_grid, read_sheet, trimmed
from tonewright.exchange.picture import read_rgba
from tonewright.projects.errors import TonewrightError
from tonewright.projects.files import prefixing_errors
from tonewright.projects.limits import MAX_SPRITE_SIDE
from tonewright.projects.settings.life import Drawing, Indexing, RampSplit
from tonewright.world.arrays import Bytes
from tonewright.world.sprites.art import built_in_sprite, drawing_of
from tonewright.world.sprites.indexing import index_drawing


def _frames(path: Path) -> Bytes:
    frames = trimmed(read_sheet(path, Indexing()).frames)
    if max(frames.shape[1:3]) > MAX_SPRITE_SIDE:
        raise TonewrightError(f"{path}: {frames.shape[2]}×{frames.shape[1]} is over {MAX_SPRITE_SIDE} pixels a side")
    return frames


def read_sprite(path: Path, replacing: str) -> Drawing:
    """Its ramps are told apart as suits the sprite that it replaces: plants by hue, and animals by lightness."""
    habitat = built_in_sprite(replacing).habitat
    split: RampSplit = "hue" if habitat.is_plant else "rank" if habitat.style == "animal" else "none"
    pixels = read_rgba(path, MAX_SPRITE_SIDE) if is_grid(path, Indexing()) else _frames(path)
    with prefixing_errors(path):
        codes = index_drawing(pixels, split)
        return drawing_of(codes.reshape(-1, *codes.shape[-2:]))
