"""A GIF's full size. Pillow grows the canvas for an overhanging frame, and allocates before that can be checked."""

import re
import struct

_BLOCK = re.compile(rb"[,!;]")  # a frame, an extension, or the end


def _colour_table(flags: int) -> int:
    return 6 << (flags & 7) if flags & 128 else 0


def gif_size(content: bytes) -> tuple[int, int]:
    """The size of a canvas that holds every frame. Reporting a truncated file is left to the decoder."""
    width, height, flags = struct.unpack_from("<HHB", content.ljust(11), 6)
    place = 13 + _colour_table(flags)
    while (block := _BLOCK.search(content, place)) and block[0] != b";" and block.end() + 9 <= len(content):
        place = block.end() + 1
        if block[0] == b",":
            x, y, across, down, flags = struct.unpack_from("<4HB", content, block.end())
            width = max(width, x + across)
            height = max(height, y + down)
            place = place + 9 + _colour_table(flags)
        while place < len(content) and content[place]:
            place += content[place] + 1
        place += 1
    return width, height
