"""Wavefront .mtl: the colours and textures of an .obj."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from tonewright.exchange.formats.reading import companion, optional, read_bytes, reading, text_of
from tonewright.exchange.picture import read_rgba
from tonewright.projects.errors import TonewrightError
from tonewright.world.assets.model import CLAMP, REPEAT, Textures

_STATEMENT = re.compile(r"^[ \t]*(newmtl|kd|map_kd)[ \t]+(\S.*)", re.IGNORECASE | re.MULTILINE)
_OPTION = re.compile(r"-([ost])((?:\s+[-+.\deE]+(?=\s)){1,3})\s+|-(mm)(\s+\S+\s+\S+)\s+|-(\w+)(\s+\S+)\s+")


@dataclass(frozen=True)
class Material:
    """As in Blender, the colour is linear and a texture takes its place."""

    colour: tuple[float, ...] = (0.6, 0.6, 0.6)
    layer: int = 0
    scale: tuple[float, ...] = (1, 1)
    offset: tuple[float, ...] = (0, 0)
    wrap: int = REPEAT


def plain_lines(path: Path) -> str:
    """With one kind of line end, and continued lines joined."""
    return text_of(read_bytes(path)).replace("\r\n", "\n").replace("\r", "\n").replace("\\\n", " ")


def without_comment(text: str) -> str:
    return re.split(r"\s#", text)[0].strip()


def _textured(material: Material, path: Path, statement: str, textures: Textures) -> Material:
    options = {}
    while found := _OPTION.match(statement):
        name, values = filter(None, found.groups())
        options[name], statement = values.split(), statement[found.end() :]
    file = companion(path, statement.strip('"'))
    return replace(
        material,
        layer=textures.layer(file, lambda: read_rgba(file), cutoff=0.5),
        scale=tuple(map(float, [*options.get("s", []), 1, 1][:2])),
        offset=tuple(map(float, [*options.get("o", []), 0, 0][:2])),
        wrap=CLAMP if options.get("clamp") == ["on"] else REPEAT,
    )


def read_materials(path: Path, textures: Textures) -> dict[str, Material]:
    name, found = "", {"": Material()}
    with reading(path, "a list of materials"):
        statements = _STATEMENT.findall(text := plain_lines(path))
        if not any(word.lower() == "newmtl" for word, _ in statements) and re.search(r"(?m)^[ \t]*[^#\s]", text):
            raise TonewrightError("it is not a list of materials, since it has no newmtl line")
        for word, line in statements:
            rest = without_comment(line)
            if word.lower() == "newmtl":
                name, found[rest] = rest, Material()
            elif word.lower() == "map_kd":
                with optional("The model loads without that texture."):
                    found[name] = _textured(found[name], path, rest, textures)
            elif not rest.startswith(("spectral", "xyz")):
                found[name] = replace(found[name], colour=tuple(np.resize(np.array(rest.split(), float), 3)))
    return found
