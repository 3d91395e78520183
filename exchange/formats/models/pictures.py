"""Gathers a model's pictures. One that another model already holds is neither decoded nor kept again."""

import hashlib
from collections.abc import Callable, Hashable
from pathlib import Path
from threading import RLock
from weakref import WeakValueDictionary

import numpy as np

from tonewright.exchange.formats.reading import optional, read_bytes
from tonewright.exchange.picture import read_rgba
from tonewright.projects.errors import TonewrightError
from tonewright.world.arrays import Bytes
from tonewright.world.assets.asset import Picture
from tonewright.world.assets.textures import MOST_TEXTURES, longest_side, resized

Encoded = tuple[Path, bytes]  # the file to name in a message, and a picture's bytes from it
Fetch = Callable[[], Encoded]
_IN_USE: WeakValueDictionary[Hashable, Picture] = WeakValueDictionary()
_LOCK = RLock()


def from_file(path: Path) -> Encoded:
    return path, read_bytes(path)


def _shared(key: Hashable, decode: Callable[[], Bytes], side: int) -> Picture:
    """The picture shrunk to at most `side` pixels a side, shared with any model that already holds it."""
    with _LOCK:
        whole = _IN_USE.get(key)
        if whole and max(whole.pixels.shape[:2]) <= side:
            return whole
        if shrunk := _IN_USE.get((key, side)):
            return shrunk
        pixels = whole.pixels if whole else decode()
        if max(pixels.shape[:2]) > side:
            key = (key, side)
            pixels = resized(pixels, side, side)
        picture = _IN_USE[key] = Picture(key, pixels)
        return picture


def _cut_out(colour: Bytes, mask: Bytes) -> Bytes:
    """Sets the alpha from a mask: from the mask's own alpha if it has any, and otherwise from its brightness."""
    height, width = np.maximum(colour.shape[:2], mask.shape[:2]).tolist()
    colour, mask = resized(colour, width, height), resized(mask, width, height)
    return np.dstack([colour[..., :3], mask[..., 3] if mask[..., 3].min() < 255 else mask[..., :3].max(2)])


class Pictures:
    """A model's textures. Each is shrunk as it is read, so that many take little memory."""

    def __init__(self) -> None:
        self.found: list[Picture] = []
        self._indices: dict[Hashable, int | None] = {}

    def _read(self, fetch: Fetch) -> Picture:
        path, content = fetch()
        digest = hashlib.sha256(content).hexdigest()
        return _shared(digest, lambda: read_rgba(path, content=content), longest_side(len(self.found) + 1))

    def _index(self, name: Hashable, make: Callable[[], Picture]) -> int | None:
        if name not in self._indices:
            self._indices[name] = None
            with optional("The model loads without that texture."):
                if len(self.found) >= MOST_TEXTURES:
                    raise TonewrightError(f"a model can have {MOST_TEXTURES} textures, and this has more")
                self.found.append(make())
                self._indices[name] = len(self.found) - 1
        return self._indices[name]

    def index(self, name: Hashable, fetch: Fetch) -> int | None:
        """Its place in `found`; or None, with a warning, if it cannot be read. A name is fetched only once."""
        return self._index(name, lambda: self._read(fetch))

    def masked(self, picture: int | None, name: Hashable, fetch: Fetch) -> int | None:
        """As `index`, for a copy of a picture, or of plain white, that takes its alpha from another."""
        base = Picture("white", np.full((1, 1, 4), 255, np.uint8)) if picture is None else self.found[picture]

        def make() -> Picture:
            mask = self._read(fetch)
            if mask is base and base.pixels[..., 3].min() < 255:
                return base
            side = longest_side(len(self.found) + 1)
            return _shared((base.key, mask.key), lambda: _cut_out(base.pixels, mask.pixels), side)

        return self._index((picture, name), make)
