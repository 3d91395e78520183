"""Halftones drawn without any of the product's code."""

import io

import numpy as np
from PIL import Image
from scipy import ndimage


def photograph(side, seed=0):
    random = np.random.default_rng(seed)
    layers = [ndimage.gaussian_filter(random.standard_normal((side, side)), size) for size in (40, 9, 2)]
    picture = sum(layer / layer.std() * share for layer, share in zip(layers, (0.16, 0.08, 0.025), strict=True))
    return np.clip(0.5 + picture + 0.2 * (layers[0] > layers[0].std()), 0, 1)


def halftone(tones, period, shape, levels=6):
    def distance(x, y):
        x, y = np.abs(x % 1 - 0.5), np.abs(y % 1 - 0.5)
        return {"diamond": x + y, "disc": np.hypot(x, y), "cross": np.minimum(x, y), "square": np.maximum(x, y)}[shape]

    everywhere = np.sort(distance(*np.random.default_rng(0).random((2, 20000))))
    threshold = np.searchsorted(everywhere, distance(*(np.indices(tones.shape) + 1.8) / period)) / len(everywhere)
    return (53 + 172 * np.minimum(np.floor(tones * (levels - 1) + threshold), levels - 1) / (levels - 1)).astype(
        np.uint8
    )


def as_jpeg(grey, quality=85):
    content = io.BytesIO()
    Image.fromarray(grey).save(content, "JPEG", quality=quality)
    return np.asarray(Image.open(content).convert("RGBA"))
