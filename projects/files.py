"""The project file."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

from tonewright.projects.errors import TonewrightError
from tonewright.projects.inputs import inputs, read_input
from tonewright.projects.jsontext import format_json, one_line_json, parse_object
from tonewright.projects.limits import MAX_PROJECT_BYTES
from tonewright.projects.migrations import FORMAT, migrated
from tonewright.projects.settings.project import Project
from tonewright.projects.validation import validated

SUFFIX = ".tonewright"
_EXAMPLES = files("tonewright.projects") / "examples"


@contextmanager
def prefixing_errors(source: object) -> Iterator[None]:
    """Puts a file's name in front of any error about its content."""
    try:
        yield
    except TonewrightError as error:
        raise type(error)(f"{source}: {error}") from None


def current_settings(data: dict[str, Any], is_whole: bool = True) -> dict[str, Any]:
    """Checks stored data's format number, and returns the rest in today's format."""
    stated = [value for key, value in data.items() if key.lower() == "format"]
    if len(stated) != 1:
        raise TonewrightError(f'format: should be given once, as "format": {FORMAT}; is this a Tonewright file?')
    if type(stated[0]) not in (int, float) or not stated[0] >= 1 or stated[0] % 1:
        raise TonewrightError(f"format: should be a whole number from 1, not {stated[0]!r}")
    if stated[0] > FORMAT:
        raise TonewrightError(f"format {stated[0]} is newer than this Tonewright reads (format {FORMAT}); upgrade it")
    return migrated(
        {key: value for key, value in data.items() if key.lower() not in ("format", "$schema")},
        int(stated[0]),
        is_whole,
    )


def from_text(content: bytes | str, source: object) -> Project:
    with prefixing_errors(source):
        return validated(current_settings(parse_object(content)), source if isinstance(source, Path) else None)


def to_text(project: Project, path: Path | None = None, is_laid_out: bool = True) -> str:
    """Links are written relative to `path`, the file that the text is for."""
    data = {"format": FORMAT, **project.model_dump(mode="json", context=path)}
    return (format_json(data) if is_laid_out else one_line_json(data)) + "\n"


def to_bytes(project: Project, path: Path, is_laid_out: bool = True) -> bytes:
    content = to_text(project, path, is_laid_out).encode()
    if len(content) > MAX_PROJECT_BYTES:
        raise TonewrightError(f"{path}: the project would be larger than the limit of {MAX_PROJECT_BYTES >> 20} MB")
    return content


def read_project(path: Path) -> Project:
    inputs().project_files.add(path.absolute())
    return from_text(read_input(path, MAX_PROJECT_BYTES), path)


def fingerprint(path: Path) -> str | None:
    """A hash of the file's content, or None if there is no file."""
    try:
        return hashlib.sha256(read_input(path, MAX_PROJECT_BYTES)).hexdigest() if path.is_file() else None
    except (OSError, TonewrightError):
        return "unreadable"


def example_names() -> list[str]:
    return sorted(entry.name.removesuffix(SUFFIX) for entry in _EXAMPLES.iterdir() if entry.name.endswith(SUFFIX))


def read_example(name: str) -> Project:
    return from_text((_EXAMPLES / f"{name}{SUFFIX}").read_bytes(), name)


def json_schema() -> dict[str, Any]:
    """A JSON Schema of the project file, for text editors."""
    schema = Project.model_json_schema()
    versions = {"enum": list(range(1, FORMAT + 1))}
    schema["properties"] = {"$schema": {"type": "string"}, "format": versions, **schema["properties"]}
    for definition in schema["$defs"].values():
        definition.pop("required", None)  # a theme's base supplies whatever is left out
    return schema | {"required": ["format"]}
