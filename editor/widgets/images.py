"""Arrays as Qt's pictures and colours."""

import numpy as np
from qtpy.QtGui import QColor, QImage

from tonewright.world.arrays import Bytes


def to_image(pixels: Bytes) -> QImage:
    """From RGB or RGBA rows, top first."""
    height, width, channels = pixels.shape
    layout = QImage.Format.Format_RGB888 if channels == 3 else QImage.Format.Format_RGBA8888
    return QImage(np.ascontiguousarray(pixels).data, width, height, width * channels, layout).copy()


def to_colour(codes: Bytes) -> QColor:
    return QColor(*codes.tolist())


def ink_on(colour: QColor) -> QColor:
    """Black or white, whichever is more legible on `colour`."""
    brightness = 0.3 * colour.red() + 0.59 * colour.green() + 0.11 * colour.blue()
    return QColor(0, 0, 0, 200) if brightness > 125 else QColor(255, 255, 255, 220)
