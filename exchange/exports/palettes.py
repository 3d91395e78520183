"""The look's colours, ramp by ramp."""

import struct
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from tonewright.exchange.exports.job import ExportJob
from tonewright.exchange.picture import png_bytes
from tonewright.projects.edits import with_value
from tonewright.projects.settings.life import RAMP_NAMES
from tonewright.projects.settings.project import Project
from tonewright.world.arrays import Bytes
from tonewright.world.cache import Cache
from tonewright.world.colour.halftone import ink_colours
from tonewright.world.colour.ramps import ramp_row
from tonewright.world.colour.spaces import luma, packed_colours, to_hex
from tonewright.world.scene.colours import colouring_of


@dataclass(frozen=True, eq=False)
class NamedPalette:
    title: str
    colours: Bytes
    groups: list[str]

    @property
    def names(self) -> list[str]:
        return [f"{group} {self.groups[: place + 1].count(group)}" for place, group in enumerate(self.groups)]


def palette_of(project: Project) -> NamedPalette:
    """A colour stands once, in the first ramp that uses it, dark to light. The user's own palette keeps its order."""
    if project.look.traits.has_halftone:
        inks = ink_colours(project.look.print)
        return NamedPalette("Inks", inks, ["Ink"] * len(inks))
    colouring = colouring_of(with_value(project, "look.kind", "pixel"), Cache())
    assert colouring.palette is not None
    is_used = (packed_colours(colouring.palette)[:, None, None] == packed_colours(colouring.table)).any(2)
    rows = np.where(is_used.any(1), is_used.argmax(1), len(colouring.table))
    order = np.arange(len(rows)) if project.look.pixel.palette else np.lexsort((luma(colouring.palette), rows))
    named = {ramp_row(index): name for index, name in enumerate(colouring.names)}
    if len(project.themes_shown) > 1:
        named |= {row + len(RAMP_NAMES): name for row, name in named.items()}
    groups = [named.get(row, "other") if row < len(colouring.table) else "other" for row in rows[order].tolist()]
    return NamedPalette(project.theme_name, colouring.palette[order], [group.capitalize() for group in groups])


def _gimp(palette: NamedPalette) -> bytes:
    rows = (
        f"{r:3} {g:3} {b:3}\t{name}" for (r, g, b), name in zip(palette.colours.tolist(), palette.names, strict=True)
    )
    return "\n".join(["GIMP Palette", f"Name: {palette.title}", "Columns: 0", "#", *rows, ""]).encode()


def _jasc(palette: NamedPalette) -> bytes:
    rows = (" ".join(map(str, colour)) for colour in palette.colours.tolist())
    return "\r\n".join(["JASC-PAL", "0100", str(len(palette.colours)), *rows, ""]).encode()


def _adobe(palette: NamedPalette) -> bytes:
    blocks = []
    for colour, name in zip(palette.colours / 255, palette.names, strict=True):
        text = f"{name}\0".encode("utf-16-be")
        body = struct.pack(">H", len(text) // 2) + text + b"RGB " + struct.pack(">3fH", *colour, 2)
        blocks.append(struct.pack(">HI", 1, len(body)) + body)
    return b"ASEF" + struct.pack(">HHI", 1, 0, len(blocks)) + b"".join(blocks)


PALETTE_WRITERS: dict[str, Callable[[NamedPalette], bytes]] = {
    ".gpl": _gimp,
    ".hex": lambda palette: "".join(f"{to_hex(colour)[1:]}\n" for colour in palette.colours).encode(),
    ".pal": _jasc,
    ".ase": _adobe,
    ".png": lambda palette: png_bytes(palette.colours[None]),
}


def export_palette(job: ExportJob) -> None:
    job.delivery.write(job.path, PALETTE_WRITERS[job.suffix(PALETTE_WRITERS)](palette_of(job.project)))
