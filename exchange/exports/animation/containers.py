"""Animated files, written a frame at a time. Pillow's own writers hold every frame, and drop any that repeats."""

import io
import struct
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count
from typing import BinaryIO

import numpy as np
import png
from PIL import Image

from tonewright.exchange.exports.animation.patches import Patch, clear_index, gif_patches, png_patches
from tonewright.render.camera import Pair
from tonewright.world.arrays import Array, Bytes

_GIF_KEEP, _GIF_RESTORE = 1, 2  # GIF disposal methods: what happens to a frame's box before the next


@dataclass(frozen=True)
class Reel:
    frames: Iterable[Image.Image]
    count: int
    size: Pair
    rate: int

    def delay(self, index: int, ticks: int) -> int:
        """A frame's delay, at `ticks` a second. Rounding errors are spread, so that the total duration is kept."""
        return round((index + 1) * ticks / self.rate) - round(index * ticks / self.rate)


def _gif_frame(pixels: Bytes, patch: Patch, delay: int) -> bytes:
    """Encodes a frame with LZW codes no wider than its indices need."""
    bits = max(int(pixels.max()).bit_length(), (patch.clear or 0).bit_length(), 2)
    flags = (_GIF_RESTORE if patch.is_erased_after else _GIF_KEEP) << 2 | (patch.clear is not None)
    control = b"!\xf9\x04" + struct.pack("<BHBx", flags, delay, patch.clear or 0)
    place = b"," + struct.pack("<4HxB", *patch.corner, *pixels.shape[::-1], bits)
    return control + place + Image.fromarray(pixels).tobytes("gif", "L", bits) + b"\0"


def write_gif(file: BinaryIO, reel: Reel) -> None:
    """The frames share one palette."""
    frames = iter(reel.frames)
    first = next(frames)
    table = bytes(first.getpalette() or ())
    bits = max((min(len(table) // 3, 255)).bit_length(), 1)  # with room for a transparent index
    file.write(b"GIF89a" + struct.pack("<HHBBB", *reel.size, 0xF0 | bits - 1, first.info.get("transparency", 0), 0))
    file.write(table.ljust(3 << bits, b"\0") + b"!\xff\x0bNETSCAPE2.0\x03\x01\0\0\0")  # repeats for ever
    for index, patch in enumerate(gif_patches(first, frames)):
        file.write(min((_gif_frame(each, patch, reel.delay(index, 100)) for each in patch.versions), key=len))
    file.write(b";")


def _png_data(pixels: Array) -> bytes:
    """Unfiltered, which suits indices and the gaps of a patch."""
    from imagecodecs import deflate_encode

    return bytes(
        deflate_encode(np.pad(np.ascontiguousarray(pixels).view(np.uint8), ((0, 0), (1, 0))).tobytes(), level=9)
    )


def write_apng(file: BinaryIO, reel: Reel) -> None:
    frames = iter(reel.frames)
    numbers = count()
    first = next(frames)
    file.write(png.signature)
    png.write_chunk(file, b"IHDR", struct.pack(">IIBB3x", *reel.size, 8, 3 if first.mode == "P" else 6))
    if first.mode == "P":
        clear = clear_index(first)
        table = bytes(first.getpalette() or ())
        png.write_chunk(file, b"PLTE", table if clear is None else table.ljust(3 * clear + 3, b"\0"))
        if clear is not None:
            png.write_chunk(file, b"tRNS", b"\xff" * clear + b"\0")
    png.write_chunk(file, b"acTL", struct.pack(">II", reel.count, 0))
    for index, patch in enumerate(png_patches(first, frames)):
        box = (*patch.versions[0].shape[1::-1], *patch.corner)
        control = struct.pack(">5IHHBB", next(numbers), *box, 1, reel.rate, 0, patch.clear is not None)
        png.write_chunk(file, b"fcTL", control)
        data = min(map(_png_data, patch.versions), key=len)
        if index == 0:
            png.write_chunk(file, b"IDAT", data)
        else:
            png.write_chunk(file, b"fdAT", struct.pack(">I", next(numbers)) + data)
    png.write_chunk(file, b"IEND")


def _riff_chunk(name: bytes, body: bytes) -> bytes:
    return name + struct.pack("<I", len(body)) + body + bytes(len(body) % 2)


def _triples(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(3, "little") for number in numbers)


def write_webp(file: BinaryIO, reel: Reel) -> None:
    extent = _triples(reel.size[0] - 1, reel.size[1] - 1)
    for index, frame in enumerate(reel.frames):
        if index == 0:
            flags = 0x12 if frame.mode == "RGBA" else 0x02  # 0x02 is the animation flag, and 0x10 the alpha flag
            file.write(b"RIFF\0\0\0\0WEBP" + _riff_chunk(b"VP8X", struct.pack("<I", flags) + extent))
            file.write(_riff_chunk(b"ANIM", bytes(6)))
        still = io.BytesIO()
        frame.save(still, "WEBP", lossless=True, exact=True, method=1)
        header = _triples(0, 0) + extent + _triples(reel.delay(index, 1000)) + b"\x02"  # it replaces the last
        file.write(_riff_chunk(b"ANMF", header + still.getvalue()[12:]))
    length = file.tell() - 8
    file.seek(4)
    file.write(struct.pack("<I", length))
