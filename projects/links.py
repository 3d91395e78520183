"""Links to users' files. A project stores only the path; what was read from it rides along in memory."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler
from pydantic_core import core_schema


@dataclass(frozen=True)
class Link:
    """`tonewright.exchange.linking` fills in `content`, which is None while the file cannot be read."""

    path: Path
    version: int = 0  # differs whenever the content does
    content: Any = field(default=None, compare=False, repr=False)

    @classmethod
    def _read(cls, given: object, info: core_schema.ValidationInfo) -> "Link":
        if isinstance(given, cls):
            return given
        if not isinstance(given, str | os.PathLike) or not str(given).strip() or "\0" in str(given):
            raise ValueError(f"should be the path of a file, not {given!r}")
        # A project saved on Windows may be opened anywhere.
        return cls(Path(os.path.normpath((info.context or Path.cwd()) / str(given).replace("\\", "/"))))

    def _written(self, info: core_schema.SerializationInfo) -> str:
        with suppress(ValueError):  # on another drive, no relative path exists
            if info.context:
                return Path(os.path.relpath(self.path, info.context)).as_posix()
        return self.path.as_posix()

    @classmethod
    def __get_pydantic_core_schema__(cls, _source: object, _handler: GetCoreSchemaHandler) -> core_schema.CoreSchema:
        stored = core_schema.plain_serializer_function_ser_schema(cls._written, info_arg=True)
        return core_schema.with_info_plain_validator_function(cls._read, serialization=stored)

    @classmethod
    def __get_pydantic_json_schema__(cls, _schema: object, _handler: GetJsonSchemaHandler) -> dict[str, Any]:
        return {"type": "string"}
