"""Finds the links among stored changes, such as a variant's. There they are only text, until the changes are made."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, JsonValue, PlainSerializer, SerializationInfo, ValidationInfo

from tonewright.projects.links import Link

# Every setting that is a link. A pinned state may hold variants too.
_LINKS = (
    r"terrain\.(heightmap|map)",
    r"ground\.textures\.\w+",
    r"(sprites|models)\..+\.file",
    r"models\..+\.clip_files\.\d+",
    r"(source|match|overlays\.\d+)\.picture",
    r"export\.file",
)
_IS_LINK = re.compile(rf"(variants\..+\.)?({'|'.join(_LINKS)})", re.IGNORECASE)
_MAY_HOLD_ONE = re.compile(r"terrain|ground|sprites|models|source|match|overlays|export|variants", re.IGNORECASE)


def is_link(path: str) -> bool:
    return bool(_IS_LINK.fullmatch(path))


def _rewritten(path: str, value: Any, rewrite: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: _rewritten(f"{path}.{key}", each, rewrite) for key, each in value.items()}
    if isinstance(value, list):
        return [_rewritten(f"{path}.{index}", each, rewrite) for index, each in enumerate(value)]
    if isinstance(value, str) and is_link(path):
        with suppress(ValueError):  # it is kept, and reported when the change is made
            return rewrite(value)
    return value


def with_links_rewritten(changes: dict[str, JsonValue], rewrite: Callable[[str], str]) -> dict[str, JsonValue]:
    return {
        path: _rewritten(path, value, rewrite) if _MAY_HOLD_ONE.match(path) else value
        for path, value in changes.items()
    }


def linked_paths(changes: dict[str, JsonValue]) -> list[Path]:
    found = list[Path]()

    def note(text: str) -> str:
        found.append(Link.named(text).path)
        return text

    with_links_rewritten(changes, note)
    return found


def _read(changes: dict[str, JsonValue], info: ValidationInfo) -> dict[str, JsonValue]:
    return with_links_rewritten(changes, lambda text: Link.named(text, info.context).stored())


def _written(changes: dict[str, JsonValue], info: SerializationInfo) -> dict[str, JsonValue]:
    return with_links_rewritten(changes, lambda text: Link.named(text).stored(info.context))


# By the settings' dotted names. In memory their links are absolute, and in a file relative to it, like any other.
Changes = Annotated[dict[str, JsonValue], AfterValidator(_read), PlainSerializer(_written)]
