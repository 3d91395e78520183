"""Links to files. A project file stores only the path; in memory, a link also holds what was read."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler
from pydantic_core import core_schema

# A model of the built-in kits is stored as `builtin:village/inn.glb`, since their folder differs between installations.
BUILT_IN = "builtin:"
KITS = Path(os.path.normpath(Path(__file__).absolute().with_name("kits")))
_KIT_FILE = re.compile(r"\w+/\w+\.glb")


def real_path(path: Path) -> Path:
    """Absolute, and through every symbolic link. Unlike `Path.resolve`, it does not raise on a loop."""
    return Path(os.path.realpath(path))


def built_in_files() -> list[Path]:
    return sorted(KITS.glob("*/*.glb"))


def _built_in(stored: str) -> Path:
    """One that does not exist is a missing file like any other, since a later release may have added it."""
    name = stored.removeprefix(BUILT_IN)
    if not _KIT_FILE.fullmatch(name):
        raise ValueError(
            f"should name a built-in kit and a model in it, like {BUILT_IN}village/inn.glb, not {stored!r}"
        )
    return KITS / name


def _resolved(stored: str, holder: Path | None) -> Path:
    """Makes a stored path absolute, relative to the real location of `holder`, the file that stores it."""
    if holder is None or Path(stored).is_absolute():
        return Path(os.path.normpath(Path(stored).absolute()))
    real, named = (Path(os.path.normpath(file.parent / stored)) for file in (real_path(holder), holder.absolute()))
    # Release 1 counted from the name that the holder was saved under, even where that was a symbolic link.
    return named if os.path.lexists(named) and not os.path.lexists(real) else real


def _relative(path: Path, holder: Path) -> Path:
    """The relative path with the fewest `..`, among those found by resolving more or fewer symbolic links."""
    folder = real_path(holder).parent
    if folder in path.parents:
        return path.relative_to(folder)
    found = []
    for way in (real_path(above) / path.relative_to(above) for above in reversed(path.parents)):
        with suppress(ValueError):  # on another drive, no relative path exists
            found.append(Path(os.path.relpath(way, folder)))
    return min(found, key=lambda each: each.parts.count(".."), default=path)


@dataclass(frozen=True)
class Link:
    """`tonewright.exchange.linking` fills in `content`, which is None while the file cannot be read."""

    path: Path
    version: int = 0  # differs whenever the content does
    content: Any = field(default=None, compare=False, repr=False)

    @classmethod
    def _read(cls, given: object, info: core_schema.ValidationInfo) -> "Link":
        return given if isinstance(given, cls) else cls.named(given, info.context)

    @classmethod
    def named(cls, given: object, holder: Path | None = None) -> "Link":
        if not isinstance(given, str | os.PathLike) or not str(given).strip() or "\0" in str(given):
            raise ValueError(f"should be the path of a file, not {given!r}")
        # A project saved on Windows may be opened anywhere.
        stored = str(given).replace("\\", "/")
        return cls(_built_in(stored) if stored.startswith(BUILT_IN) else _resolved(stored, holder))

    @property
    def is_built_in(self) -> bool:
        return self.path.parent.parent == KITS and bool(_KIT_FILE.fullmatch(self.path.relative_to(KITS).as_posix()))

    def _written(self, info: core_schema.SerializationInfo) -> str:
        return self.stored(info.context)

    def stored(self, holder: Path | None = None) -> str:
        if self.is_built_in:
            return BUILT_IN + self.path.relative_to(KITS).as_posix()
        stored = (_relative(self.path, holder) if holder else self.path).as_posix()
        return f"./{stored}" if stored.startswith(BUILT_IN) else stored

    @classmethod
    def __get_pydantic_core_schema__(cls, _source: object, _handler: GetCoreSchemaHandler) -> core_schema.CoreSchema:
        stored = core_schema.plain_serializer_function_ser_schema(cls._written, info_arg=True)
        return core_schema.with_info_plain_validator_function(cls._read, serialization=stored)

    @classmethod
    def __get_pydantic_json_schema__(cls, _schema: object, _handler: GetJsonSchemaHandler) -> dict[str, Any]:
        return {"type": "string"}
