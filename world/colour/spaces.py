"""Colour arithmetic. All of it is in sRGB, with no linear conversion, or light bands would miss the ramps' steps."""

import numpy as np
from numpy.typing import ArrayLike

from tonewright.world.arrays import Array, Bytes, Floats

LUMA = (0.299, 0.587, 0.114)
REC_709 = (0.2126, 0.7152, 0.0722)
GRADE_GAIN, GRADE_LIFT, GRADE_SATURATION = 1.12, 0.06, 0.92
# Björn Ottosson's OKLab: from linear light to the cones' responses, and from their cube roots to L, a and b.
TO_CONES = (
    (0.4122214708, 0.5363325363, 0.0514459929),
    (0.2119034982, 0.6806995451, 0.1073969566),
    (0.0883024619, 0.2817188376, 0.6299787005),
)
TO_OKLAB = (
    (0.2104542553, 0.7936177850, -0.0040720468),
    (1.9779984951, -2.4285922050, 0.4505937099),
    (0.0259040371, 0.7827717662, -0.8086757660),
)
_FROM_CONES, _FROM_OKLAB = np.linalg.inv(TO_CONES).T, np.linalg.inv(TO_OKLAB).T


def luma(colours: Array) -> Floats:
    brightness: Floats = colours @ np.array(LUMA)
    return brightness


def from_hsl(hue: ArrayLike, saturation: ArrayLike, lightness: ArrayLike) -> Floats:
    h, s, light = (np.asarray(part, float)[..., None] for part in (hue, saturation, lightness))
    sector = (np.array([0, 8, 4]) + h / 30) % 12
    rgb: Floats = light - s * np.minimum(light, 1 - light) * np.clip(np.minimum(sector - 3, 9 - sector), -1, 1)
    return rgb


def hue_and_saturation(colours: Floats) -> tuple[Floats, Floats]:
    """Hue in degrees, and chroma as a share of the brightest channel."""
    red, green, blue = np.moveaxis(colours, -1, 0)
    hue = np.degrees(np.arctan2(np.sqrt(3) * (green - blue), 2 * red - green - blue)) % 360
    return hue, np.ptp(colours, axis=-1) / np.maximum(colours.max(-1), 1e-6)


def to_bytes(colours: Floats) -> Bytes:
    codes: Bytes = np.rint(np.clip(colours, 0, 1) * 255).astype(np.uint8)
    return codes


def to_hex(colour: Bytes) -> str:
    return "#" + bytes(colour).hex()


def from_hex(text: str) -> Floats:
    return np.frombuffer(bytes.fromhex(text[1:]), np.uint8) / 255


def matching_space(colours: Floats, chroma_weight: float) -> Floats:
    """Coordinates whose squared distance is brightness error² + weight × chroma error².

    With plain RGB distance, dither speckles blue water with khaki of the same brightness.
    """
    brightness = luma(colours)[..., None]
    return np.concatenate([(colours - brightness) * np.sqrt(chroma_weight / 3), brightness], -1)


def ground_grade(colours: Floats, amount: float) -> Floats:
    """The twin of shaders/lib/grade.glsl."""
    lifted = colours * GRADE_GAIN + GRADE_LIFT
    grey = (lifted @ np.array(REC_709, lifted.dtype))[..., None]
    return np.asarray(colours + (np.clip(grey + (lifted - grey) * GRADE_SATURATION, 0, 1) - colours) * amount)


def packed_colours(colours: Bytes) -> Array:
    """As 0xRRGGBB."""
    packed = np.zeros((*colours.shape[:-1], 4), np.uint8)
    for channel in range(3):
        packed[..., 2 - channel] = colours[..., channel]
    return packed.view("<i4")[..., 0]


def from_linear(light: Floats) -> Floats:
    light = np.clip(light, 0, 1)
    return np.asarray(np.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055))


def to_linear(colours: Floats) -> Floats:
    return np.asarray(np.where(colours <= 0.04045, colours / 12.92, ((np.maximum(colours, 0) + 0.055) / 1.055) ** 2.4))


def glowing(lit: Floats, emission: Floats) -> Floats:
    """All linear. What is too bright is dimmed as a whole, since clipping each channel would bleach the glow."""
    total = lit + emission
    return np.asarray(total / np.maximum(total.max(-1, keepdims=True), 1))


def to_oklab(colours: Floats) -> Floats:
    return np.asarray(np.cbrt(to_linear(colours) @ np.transpose(TO_CONES)) @ np.transpose(TO_OKLAB))


def from_oklab(points: Floats) -> Floats:
    return from_linear((points @ _FROM_OKLAB) ** 3 @ _FROM_CONES)


def with_brightness(colours: Floats, wanted: Floats) -> Floats:
    """What a screen cannot show turns paler, and not darker."""
    grey = np.minimum(wanted, 1)[..., None]
    tint = colours / np.maximum(luma(colours), 1e-3)[..., None] * grey - grey
    return np.asarray(grey + tint * np.minimum((1 - grey) / np.maximum(tint.max(-1, keepdims=True), 1e-6), 1))
