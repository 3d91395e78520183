"""Reads an ordinary picture as an index sprite."""

from pathlib import Path

from tonewright.exchange.picture import read_rgba
from tonewright.projects.files import blaming
from tonewright.projects.limits import MAX_SPRITE_SIDE
from tonewright.projects.settings.life import Drawing, RampSplit
from tonewright.world.indexing import index_drawing
from tonewright.world.sprites import built_in_sprite, drawing_of


def read_sprite(path: Path, replacing: str) -> Drawing:
    """Its ramps are told apart as suits the sprite that it replaces: plants by hue, and animals by lightness."""
    habitat = built_in_sprite(replacing).habitat
    split: RampSplit = "hue" if habitat.is_plant else "rank" if habitat.style == "animal" else "none"
    pixels = read_rgba(path, MAX_SPRITE_SIDE)
    with blaming(path):
        return drawing_of(index_drawing(pixels, split)[None])
