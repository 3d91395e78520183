"""Small Aseprite files and animated pictures, written from their specifications."""

import io
import struct
import zlib

import numpy as np
from PIL import Image

RED, GREEN, BLUE, CLEAR = (200, 40, 40, 255), (40, 200, 40, 255), (40, 40, 200, 255), (0, 0, 0, 0)
HIDDEN, SHOWN, BACKGROUND, REFERENCE = 0, 1, 9, 65
FLIP_X, FLIP_Y, TRANSPOSE = 1 << 31, 1 << 30, 1 << 29


def _chunk(kind, body):
    return struct.pack("<IH", len(body) + 6, kind) + body


def _text(text):
    return struct.pack("<H", len(text.encode())) + text.encode()


def layer(flags=SHOWN, depth=0, mode=0, opacity=255, is_group=False, tileset=None):
    kind, tail = (int(is_group), b"") if tileset is None else (2, struct.pack("<I", tileset))
    return _chunk(0x2004, struct.pack("<3H4xHB3x", flags, kind, depth, mode, opacity) + _text("a") + tail)


def _cel(kind, body, layer, x=0, y=0, opacity=255, z_index=0):
    return _chunk(0x2005, struct.pack("<HhhBHh5x", layer, x, y, opacity, kind, z_index) + body)


def cel(layer, pixels, is_packed=True, claimed=None, **place):
    pixels = np.asarray(pixels, np.uint8)
    content = zlib.compress(pixels.tobytes()) if is_packed else pixels.tobytes()
    return _cel(2 * is_packed, struct.pack("<HH", *(claimed or pixels.shape[1::-1])) + content, layer, **place)


def linked_cel(layer, frame, **place):
    return _cel(1, struct.pack("<H", frame), layer, **place)


def tilemap_cel(layer, tiles, **place):
    tiles = np.asarray(tiles, "<u4")
    header = struct.pack("<3H4I10x", *tiles.shape[::-1], 32, TRANSPOSE - 1, FLIP_X, FLIP_Y, TRANSPOSE)
    return _cel(3, header + zlib.compress(tiles.tobytes()), layer, **place)


def tileset(number, tiles):
    tiles = np.asarray(tiles, np.uint8)
    packed = zlib.compress(tiles.tobytes())
    header = struct.pack("<3I2H16x", number, 6, len(tiles), *tiles.shape[2:0:-1]) + _text("tiles")
    return _chunk(0x2023, header + struct.pack("<I", len(packed)) + packed)


def tags(**spans):
    """Each is its first frame, its last, and the number of its direction."""
    entries = b"".join(struct.pack("<HHB12x", *span) + _text(name) for name, span in spans.items())
    return _chunk(0x2018, struct.pack("<H8x", len(spans)) + entries)


def palette(colours, first=0, size=None):
    entries = b"".join(struct.pack("<H4B", 1, *colour) + _text("named") for colour in colours)
    last = first + len(colours) - 1
    return _chunk(0x2019, struct.pack("<3I8x", size or last + 1, first, last) + entries)


def old_palette(colours, kind=4):
    return _chunk(kind, struct.pack("<HBB", 1, 0, len(colours)) + b"".join(bytes(each[:3]) for each in colours))


def aseprite(*frames, size=(3, 1), bits=32, flags=1, clear_index=0, milliseconds=None):
    """Each frame is a list of chunks."""
    body = b"".join(
        struct.pack("<I3H2xI", 16 + sum(map(len, chunks)), 0xF1FA, len(chunks), time, len(chunks)) + b"".join(chunks)
        for chunks, time in zip(frames, milliseconds or [100] * len(frames), strict=True)
    )
    return struct.pack("<I5HIH8xB99x", 128 + len(body), 0xA5E0, len(frames), *size, bits, flags, 70, clear_index) + body


def hopping(count=3, backdrop=CLEAR):
    """A block that is somewhere else in each frame."""
    frames = np.full((count, 12, 8 + count, 4), backdrop, np.uint8)
    for index, frame in enumerate(frames):
        frame[2 + index % 3 :, 2 + index :][:6, :4] = [[RED]] * 3 + [[BLUE]] * 3
    return frames


def hopping_aseprite(milliseconds=(500, 100, 200, 100)):
    first, *others = ([cel(0, frame)] for frame in hopping(4))
    start = [palette([RED, BLUE]), layer(), tags(rest=(0, 0, 0), hop=(1, 3, 2))]
    return aseprite(start + first, *others, size=(12, 12), milliseconds=milliseconds)


def animation(frames, kind, milliseconds, **options):
    first, *others = map(Image.fromarray, frames)
    options |= {"GIF": {"disposal": 2}, "WEBP": {"lossless": True}}.get(kind, {})
    first.save(content := io.BytesIO(), kind, save_all=True, append_images=others, duration=milliseconds, **options)
    return content.getvalue()
