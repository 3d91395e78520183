"""A model's pictures as the layers of one array, which models with the same pictures share."""

from collections.abc import Hashable, Iterable
from threading import Lock
from weakref import WeakValueDictionary

import numpy as np
from PIL import Image

from tonewright.projects.errors import TonewrightError
from tonewright.world.arrays import Bytes
from tonewright.world.assets.asset import Picture

MOST_TEXTURES = 255  # within the layers that OpenGL 3.3 promises
_BUDGET = 2048  # texels a side, shared among a model's textures
BLANK = np.full((1, 1, 1, 4), 255, np.uint8)  # for a model with none
Layer = tuple[int, float]  # a picture, and the alpha below which its texels are holes
_STACKS: WeakValueDictionary[Hashable, Bytes] = WeakValueDictionary()
_LOCK = Lock()


def longest_side(count: int) -> int:
    """For each of that many textures."""
    return _BUDGET // int(np.sqrt(count))


def resized(pixels: Bytes, width: int, height: int) -> Bytes:
    if pixels.shape[:2] == (height, width):
        return pixels
    return np.asarray(Image.fromarray(pixels).resize((width, height), Image.Resampling.NEAREST))


def stacked(pictures: tuple[Picture, ...], wanted: Iterable[Layer]) -> tuple[Bytes, dict[Layer, int]]:
    """The array, and where each layer is in it."""
    # Sorted by content, so that files that list the same pictures in another order share too.
    layers = sorted(set(wanted), key=lambda layer: (repr(pictures[layer[0]].key), layer[1], layer[0]))
    if not layers:
        return BLANK, {}
    if len(layers) > MOST_TEXTURES:
        raise TonewrightError(f"with their cut-outs, its materials need over {MOST_TEXTURES} textures")
    key = tuple((pictures[index].key, cutoff) for index, cutoff in layers)
    with _LOCK:
        if (stack := _STACKS.get(key)) is None:
            # Saved projects' pictures depend on this size, in which one more than the layers is counted.
            side = min(max(max(pictures[index].pixels.shape[:2]) for index, _ in layers), longest_side(len(layers) + 1))
            stack = _STACKS[key] = np.empty((len(layers), side, side, 4), np.uint8)
            for texels, (index, cutoff) in zip(stack, layers, strict=True):
                texels[:] = resized(pictures[index].pixels, side, side)
                texels[..., 3] = (texels[..., 3] >= 255 * cutoff) * np.uint8(255)
            stack.flags.writeable = False
    return stack, {layer: place for place, layer in enumerate(layers)}
