"""Wavefront .mtl: the colours and textures of an .obj."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np

from tonewright.exchange.formats.models.pictures import Encoded, Pictures, from_file
from tonewright.exchange.formats.reading import companion, read_bytes, reading, text_of
from tonewright.projects.errors import TonewrightError
from tonewright.world.assets.asset import CLAMP, REPEAT, Material, Texture

UNDEFINED = Material(colour=(0.6, 0.6, 0.6), is_two_sided=True)  # the format has no way to hide a back face
_STATEMENT = re.compile(r"^[ \t]*(newmtl|k[de]|d|tr|map_(?:k[de]|d))[ \t]+(\S.*)", re.IGNORECASE | re.MULTILINE)
_OPTION = re.compile(r"-([ost])((?:\s+[-+.\deE]+(?=\s)){1,3})\s+|-(mm)(\s+\S+\s+\S+)\s+|-(\w+)(\s+\S+)\s+")


def plain_lines(path: Path) -> str:
    """With one kind of line end, and continued lines joined."""
    content = read_bytes(path)
    if content.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise TonewrightError("it is UTF-16 text; save it as UTF-8")
    return text_of(content).replace("\r\n", "\n").replace("\r", "\n").replace("\\\n", " ")


def without_comment(text: str) -> str:
    return re.split(r"\s#", text)[0].strip()


def file_names(text: str) -> str:
    """A `#` may be part of a file's name, so it starts a comment only after a suffix."""
    return re.sub(r'(\.\w{2,4}"?)\s+#.*', r"\1", text).strip()


def named_file(path: Path, name: str) -> Path:
    if "\N{REPLACEMENT CHARACTER}" in name:
        raise TonewrightError(f"{path}: the name {name!a} is not in the UTF-8 encoding; save this file as UTF-8")
    return companion(path, name)


def _colour(text: str | None, default: tuple[float, ...]) -> tuple[float, ...]:
    if text is None or text.startswith(("spectral", "xyz")):
        return default
    return tuple(np.resize(np.array(text.partition("#")[0].split(), float), 3).tolist())


class _Map:
    """A statement that names a picture."""

    def __init__(self, path: Path, statement: str) -> None:
        self._path = path
        self._options: dict[str, list[str]] = {}
        while found := _OPTION.match(statement):
            name, values = filter(None, found.groups())
            self._options[name], statement = values.split(), statement[found.end() :]
        self.name = path, file_names(statement).strip('"')

    def fetch(self) -> Encoded:
        return from_file(named_file(*self.name))

    def texture(self, picture: int | None) -> Texture | None:
        if picture is None:
            return None
        across, down = map(float, [*self._options.get("s", []), "1", "1"][:2])
        right, up = map(float, [*self._options.get("o", []), "0", "0"][:2])
        wrap = CLAMP if self._options.get("clamp") == ["on"] else REPEAT
        return Texture(picture, 0, (wrap, wrap), (across, down), 0, (right, 1 - down - up))  # its v runs upward


def _stated_alpha(given: dict[str, str]) -> float | None:
    if "d" in given:
        return float(given["d"].partition("#")[0].split()[-1])  # it may follow -halo
    if "tr" in given:
        return 1 - float(given["tr"].partition("#")[0].split()[0]) or 1  # some programs write Tr 1 for solid
    return None


def _last_readable(maps: list[_Map], pictures: Pictures) -> Texture | None:
    textures = [each.texture(pictures.index(each.name, each.fetch)) for each in maps]
    return next(filter(None, reversed(textures)), None)


def _material(path: Path, name: str, statements: list[tuple[str, str]], pictures: Pictures) -> tuple[Material, bool]:
    given = dict(statements)
    colours, masks, glows = (
        [_Map(path, rest) for word, rest in statements if word == wanted] for wanted in ("map_kd", "map_d", "map_ke")
    )
    alpha = _stated_alpha(given)
    texture = _last_readable(colours, pictures)
    material = replace(UNDEFINED, name=name, colour=_colour(given.get("kd"), UNDEFINED.colour), texture=texture)
    picture = texture.picture if texture else None
    if alpha is not None and alpha < 1:
        material = replace(material, alpha=alpha, alpha_mode="blend")
    if masks and (masked := pictures.masked(picture, masks[-1].name, masks[-1].fetch)) is not None:
        cut = replace(texture, picture=masked) if texture else masks[-1].texture(masked)
        # As in Blender, the map takes the place of `d`.
        material = replace(material, texture=cut, alpha=1, alpha_mode="mask")
    elif alpha is None and texture and pictures.found[texture.picture].most_alpha >= material.alpha_cutoff:
        material = replace(material, alpha_mode="mask")  # files that say nothing of alpha rely on the picture's
    emission = _colour(given.get("ke"), (0, 0, 0))
    glow = _last_readable(glows, pictures)
    if glow and not any(emission):
        emission = (1, 1, 1)
    return replace(material, emission=emission, emission_texture=glow), texture is not None


def read_materials(path: Path, pictures: Pictures) -> dict[str, tuple[Material, bool]]:
    """Each, and whether its texture gives its colour. As in Blender, `Kd` is linear, and `map_Kd` takes its place."""
    with reading(path, "a list of materials"):
        statements = _STATEMENT.findall(text := plain_lines(path))
        if not any(word.lower() == "newmtl" for word, _ in statements) and re.search(r"(?m)^[ \t]*[^#\s]", text):
            raise TonewrightError("it is not a list of materials, since it has no newmtl line")
        name = ""
        listed = {"": list[tuple[str, str]]()}
        for word, rest in statements:
            if word.lower() == "newmtl":
                name = rest.strip()
                listed[name] = []
            else:
                listed[name].append((word.lower(), rest))
        return {name: _material(path, name, given, pictures) for name, given in listed.items()}
