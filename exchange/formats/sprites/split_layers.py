"""Gathers the entries of a sheet exported with Split Layers into frames. Only their names say which belong together."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from tonewright.exchange.formats.sprites.timeline import Tag

Data = dict[str, Any]
# Unless told otherwise, Aseprite names an entry "title (layer) #tag frame.aseprite".
_USUAL_LAYER = re.compile(r" \((.+)\)(?=( #.*)?( \d+)?\.ase(prite)?$)", re.IGNORECASE)
_LAST_NUMBER = re.compile(r"\d{1,9}(?=\D*$)")


@dataclass(frozen=True)
class Part:
    entry: Data
    mode: str = "normal"


@dataclass(frozen=True)
class _Name:
    layer: str
    series: str  # what is left without the layer and the number, which differs only where tags are split too
    number: int | None


def listed_tags(meta: Data, count: int) -> dict[str, Tag]:
    return {
        str(tag["name"]): Tag(
            range(count)[int(tag["from"]) : int(tag["to"]) + 1], str(tag.get("direction", "")).lower()
        )
        for tag in meta.get("frameTags", [])
    }


def _any_word_of(words: set[str]) -> re.Pattern[str]:
    choices = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    return re.compile(rf"(?<![^\W_])({choices})(?![^\W_])")


def _parsed(names: list[str], pattern: re.Pattern[str]) -> list[_Name] | None:
    """None unless each has a layer's name in it, and they are not all the same."""
    parsed = []
    for name in names:
        if not (matches := list(pattern.finditer(name))):
            return None
        layer = matches[-1]  # a file may be named after one of its layers
        rest = f"{name[: layer.start()]} {name[layer.end() :]}"
        number = _LAST_NUMBER.search(rest)
        parsed.append(_Name(layer[1], _LAST_NUMBER.sub("", rest), int(number[0]) if number else None))
    return parsed if len({name.layer for name in parsed}) > 1 else None


def _layered_names(names: list[str], layers: set[str], tags: set[str]) -> list[_Name] | None:
    in_brackets = re.compile(rf" \({_any_word_of(layers).pattern}\)") if layers else _USUAL_LAYER
    if parsed := _parsed(names, in_brackets):
        return [replace(name, number=name.number or 0) for name in parsed]
    # In a pattern of the user's own, a word that is also a tag's name or a number may well be that.
    parsed = _parsed(names, _any_word_of(layers)) if layers else None
    return parsed if parsed and not all(name.layer in tags or name.layer.isdigit() for name in parsed) else None


def _frames_of(name: str, tag: Tag, keys: list[tuple[str, int]], names: set[str]) -> list[int]:
    """Tags count the frames of the drawing, of which a sheet may repeat some and leave out the empty ones."""
    pattern = _any_word_of(names)
    series = {series for series, _ in keys}
    if own := {each for each in series if len(series) > 1 and pattern.findall(each)[-1:] == [name]}:
        return [index for index, key in enumerate(keys) if key[0] in own]
    if len(series) > 1:
        return [index for index in range(len(keys)) if index in tag.frames]
    return [index for index, key in enumerate(keys) if key[1] in tag.frames]


def split_layers(named: list[tuple[str, Data]], meta: Data) -> tuple[list[list[Part]], dict[str, Tag]] | None:
    """Each frame's parts, lowest first, and the tags. None for a sheet whose layers are not split."""
    listed = [layer for layer in meta.get("layers") or [] if isinstance(layer, dict) and layer.get("name")]
    layers = {str(layer["name"]): layer for layer in listed}
    tags = listed_tags(meta, 2**16)
    names = _layered_names([name for name, _ in named], set(layers), set(tags))
    if names is None:
        return None
    heights = {layer: height for height, layer in enumerate(layers or dict.fromkeys(name.layer for name in names))}
    shifts = {
        (name, int(cel.get("frame", 0))): int(cel.get("zIndex", 0))
        for name, layer in layers.items()
        for cel in layer.get("cels", [])
    }
    stacks: dict[tuple[str, int], list[tuple[tuple[int, int], Part]]] = {}
    seen = Counter[_Name]()
    for name, (_, entry) in zip(names, named, strict=True):
        number = seen[name] if name.number is None else name.number
        seen[name] += 1
        shift = shifts.get((name.layer, number), 0)
        mode = layers.get(name.layer, {}).get("blendMode", "normal")
        order = heights[name.layer] + shift, shift
        stacks.setdefault((name.series, number), []).append((order, Part(entry, str(mode).lower())))
    places = {series: place for place, series in enumerate(dict.fromkeys(name.series for name in names))}
    keys = sorted(stacks, key=lambda key: (places[key[0]], key[1]))
    frames = [[part for _, part in sorted(stacks[key], key=lambda each: each[0])] for key in keys]
    if len(places) == 1 and keys[0][1] == 1 and all(len(keys) not in tag.frames for tag in tags.values()):
        keys = [(series, number - 1) for series, number in keys]  # the names count from 1, and tags from 0
    return frames, {name: replace(tag, frames=_frames_of(name, tag, keys, set(tags))) for name, tag in tags.items()}
