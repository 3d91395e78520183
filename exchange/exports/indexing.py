"""One palette for any number of pictures."""

import numpy as np
from PIL import Image

from tonewright.world.arrays import Array, Bytes
from tonewright.world.colour.palette import nearest_entry
from tonewright.world.colour.spaces import packed_colours

_SAMPLE = 2**20


def _unpacked(codes: Array) -> Bytes:
    return np.asarray(codes[:, None] >> np.array([16, 8, 0]) & 255, np.uint8)


class SharedPalette:
    """Call `count` on every picture, then `settle`, then `indexed` on each. Transparency gets an index of its own."""

    def __init__(self, is_transparent: bool) -> None:
        self._is_transparent = is_transparent
        self._counts = np.zeros(2**24, np.float32)
        self._indices = np.zeros(2**24, np.uint8)
        self.colours: Bytes = np.zeros((0, 3), np.uint8)
        self.found = 0

    def count(self, picture: Image.Image) -> None:
        pixels = np.asarray(picture)
        codes, counts = np.unique(
            packed_colours(pixels[pixels[..., 3] > 0] if self._is_transparent else pixels), return_counts=True
        )
        self._counts[codes] += counts

    @property
    def is_exact(self) -> bool:
        return self.found <= 256 - self._is_transparent

    def settle(self, preferred: Bytes | None = None) -> None:
        """A `preferred` palette that holds every colour is kept whole, in its own order."""
        codes = np.flatnonzero(self._counts)
        self.found = len(codes)
        self.colours = _unpacked(codes)
        room = 256 - self._is_transparent
        if preferred is not None and len(preferred) <= room and np.isin(codes, packed_colours(preferred)).all():
            self.colours = preferred
        if self.is_exact:
            self._indices[packed_colours(self.colours)] = np.arange(len(self.colours))
            return
        weights = np.sqrt(self._counts[codes])  # so that small bright things keep a colour
        sample = self.colours.repeat(np.ceil(weights / weights.sum() * _SAMPLE).astype(int), 0)
        chosen = Image.fromarray(sample[None]).quantize(room, Image.Quantize.MEDIANCUT, kmeans=0).getpalette()
        self.colours = np.array(chosen, np.uint8).reshape(-1, 3)[:room]
        for part in np.array_split(codes, len(codes) // 8192 + 1):
            self._indices[part] = nearest_entry(_unpacked(part) / 255, self.colours, 3)

    def indexed(self, picture: Image.Image) -> Image.Image:
        pixels = np.asarray(picture)
        indices = self._indices[packed_colours(pixels)]
        clear = len(self.colours)
        image = Image.fromarray(
            np.where(pixels[..., 3] > 0, indices, np.uint8(clear)) if self._is_transparent else indices
        )
        image.putpalette(self.colours.tobytes() + bytes(3 * self._is_transparent))
        if self._is_transparent:
            image.info["transparency"] = clear
        return image

    def warning(self, path: object) -> list[str]:
        return [] if self.is_exact else [f"{path}: its {self.found:,} colours were reduced to {len(self.colours)}"]
