"""Animated files, written a frame at a time. Pillow's own writers hold every frame, and drop any that repeats."""

import io
import struct
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count
from typing import BinaryIO

import png
from PIL import GifImagePlugin, Image

from tonewright.exchange.picture import png_bytes
from tonewright.render.camera import Pair


@dataclass(frozen=True)
class Reel:
    frames: Iterable[Image.Image]
    count: int
    size: Pair
    rate: int

    def delay(self, index: int, ticks: int) -> int:
        """In `ticks` a second, with the rounding spread so that the whole keeps its length."""
        return round((index + 1) * ticks / self.rate) - round(index * ticks / self.rate)


def write_gif(file: BinaryIO, reel: Reel) -> None:
    """The frames share one palette."""
    for index, frame in enumerate(reel.frames):
        if index == 0:
            table = bytes(frame.getpalette() or ()).ljust(768, b"\0")
            file.write(
                b"GIF89a" + struct.pack("<HHBBB", *reel.size, 0xF7, frame.info.get("transparency", 0), 0) + table
            )
            file.write(b"!\xff\x0bNETSCAPE2.0\x03\x01\0\0\0")  # repeats for ever
        clear = {"transparency": frame.info["transparency"], "disposal": 2} if "transparency" in frame.info else {}
        file.writelines(GifImagePlugin.getdata(frame, duration=10 * reel.delay(index, 100), **clear))
    file.write(b";")


def write_apng(file: BinaryIO, reel: Reel) -> None:
    file.write(png.signature)
    numbers = count()
    for index, frame in enumerate(reel.frames):
        chunks = list(png.Reader(bytes=png_bytes(frame)).chunks())
        if index == 0:
            for name, body in (chunk for chunk in chunks if chunk[0] not in (b"IDAT", b"IEND")):
                png.write_chunk(file, name, body)
            png.write_chunk(file, b"acTL", struct.pack(">II", reel.count, 0))
        png.write_chunk(file, b"fcTL", struct.pack(">5IHHBB", next(numbers), *reel.size, 0, 0, 1, reel.rate, 0, 0))
        data = b"".join(body for name, body in chunks if name == b"IDAT")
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
            flags = 0x02 | 0x10 * (frame.mode == "RGBA")  # animated, and with alpha
            file.write(b"RIFF\0\0\0\0WEBP" + _riff_chunk(b"VP8X", struct.pack("<I", flags) + extent))
            file.write(_riff_chunk(b"ANIM", bytes(6)))
        still = io.BytesIO()
        frame.save(still, "WEBP", lossless=True, exact=True, method=1)
        header = _triples(0, 0) + extent + _triples(reel.delay(index, 1000)) + b"\x02"  # it replaces the last
        file.write(_riff_chunk(b"ANMF", header + still.getvalue()[12:]))
    length = file.tell() - 8
    file.seek(4)
    file.write(struct.pack("<I", length))
