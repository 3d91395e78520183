"""Describes settings to those who present them: forms, error messages and the reference."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic.fields import FieldInfo

from tonewright.projects.settings.base import Section
from tonewright.projects.settings.project import Project

Keys = tuple[str, ...]
Kind = Literal["section", "table", "bool", "int", "float", "choice", "other"]
ANY_KEY = "NAME"


@dataclass(frozen=True)
class Spec:
    """One setting or group. A `table` holds a section under each of several names."""

    keys: Keys
    kind: Kind
    label: str
    help: str
    unit: str
    advanced: bool
    paintable: bool
    low: float | None
    high: float | None
    choices: tuple[str, ...]

    @property
    def path(self) -> str:
        return ".".join(self.keys)


def _bare(annotation: Any) -> Any:
    return get_args(annotation)[0] if get_origin(annotation) is Annotated else annotation


def _is_section(annotation: Any) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, Section)


def _kind(annotation: Any) -> Kind:
    if _is_section(annotation):
        return "section"
    if get_origin(annotation) is dict and _is_section(get_args(annotation)[1]):
        return "table"
    if get_origin(annotation) is Literal:
        return "choice"
    simple: dict[Any, Kind] = {bool: "bool", int: "int", float: "float"}
    return simple.get(annotation, "other")


def _bounds(field: FieldInfo) -> list[float | None]:
    return [
        next((getattr(rule, bound) for rule in field.metadata if hasattr(rule, bound)), None) for bound in ("ge", "le")
    ]


@lru_cache(2048)
def _spec(keys: Keys, field: FieldInfo) -> Spec:
    extra: Any = field.json_schema_extra
    kind = _kind(field.annotation)
    low, high = _bounds(field)
    choices = get_args(field.annotation) if kind == "choice" else ()
    label, help = str(field.title), str(field.description)
    return Spec(keys, kind, label, help, extra["unit"], extra["advanced"], extra["paintable"], low, high, choices)


def _fields_under(keys: Keys, root: type[Section]) -> dict[str, FieldInfo]:
    annotation: Any = root
    for key in keys:
        if _is_section(annotation) and key in annotation.model_fields:
            annotation = annotation.model_fields[key].annotation
        elif get_origin(annotation) is dict:
            annotation = _bare(get_args(annotation)[1])
        elif get_origin(annotation) is tuple:
            annotation = get_args(annotation)[0]
        else:
            return {}
    return annotation.model_fields if _is_section(annotation) else {}


def children(keys: Keys = (), root: type[Section] = Project) -> list[Spec]:
    """The settings and groups directly inside a section, in their declared order."""
    return [_spec((*keys, name), field) for name, field in _fields_under(keys, root).items()]


def describe(keys: Keys, root: type[Section] = Project) -> Spec:
    return _spec(keys, _fields_under(keys[:-1], root)[keys[-1]])


def item_bounds(keys: Keys) -> tuple[float, float] | None:
    """The range of each number in a setting that is a list of them, such as a position."""
    items = get_args(_fields_under(keys[:-1], Project)[keys[-1]].annotation)
    low, high = _bounds(FieldInfo.from_annotation(items[0])) if items else (None, None)
    return None if low is None or high is None else (low, high)


def all_settings(keys: Keys = ()) -> Iterator[Spec]:
    """Every setting under a section. The entries of a table appear once, under `ANY_KEY`."""
    for spec in children(keys):
        if spec.kind == "section":
            yield from all_settings(spec.keys)
        elif spec.kind == "table":
            yield from all_settings((*spec.keys, ANY_KEY))
        else:
            yield spec
