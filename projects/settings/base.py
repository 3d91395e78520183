"""What a setting is made of."""

import re
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationInfo,
    field_validator,
    model_validator,
)

from tonewright.projects.limits import MAX_NAME


def fold_case(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def fold_keys(data: object) -> object:
    """Key names are lower case, however they were typed."""
    if not isinstance(data, dict):
        return data
    folded = {fold_case(key): value for key, value in data.items()}
    if len(folded) < len(data):
        names = [fold_case(key) for key in data]
        raise ValueError(f"{next(name for name in names if names.count(name) > 1)} is given twice")
    return folded


def _hex_colour(text: str) -> str:
    match = re.fullmatch(r"#?([0-9a-f]{6})", text.strip().lower())
    if not match:
        raise ValueError(f"{text!r} is not a colour such as #80a050")
    return f"#{match[1]}"


def _not_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError(f"should be a number, not {str(value).lower()}")
    return value


def _check_name(name: str) -> str:
    if not 1 <= len(name) <= MAX_NAME or name != name.strip() or not name.isprintable():
        raise ValueError(f"a name should be 1 to {MAX_NAME} printable characters, with no space at either end")
    return name


NOT_BOOLEAN = BeforeValidator(_not_boolean)
ANY_CASE = BeforeValidator(fold_case)
Name = Annotated[str, AfterValidator(_check_name)]
Label = Annotated[str, AfterValidator(lambda text: text and _check_name(text))]  # a name, or none
Hour = Annotated[float, NOT_BOOLEAN, Field(ge=0, le=24)]
Colour = Annotated[str, AfterValidator(_hex_colour), Field(json_schema_extra={"format": "color"})]


class Section(BaseModel):
    """A frozen group of settings. Change one with `tonewright.projects.edits`, which validates."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _fold_keys(cls, data: object) -> object:
        return fold_keys(data)

    @field_validator("*", mode="before")
    @classmethod
    def _check_at_a_glance(cls, value: object, info: ValidationInfo) -> object:
        """A boolean is not a number. Entries are counted first, since pydantic would read them all before that."""
        field = cls.model_fields[str(info.field_name)]
        if isinstance(value, list | tuple | dict):
            for rule in field.metadata:
                if len(value) > (most := getattr(rule, "max_length", None) or len(value)):
                    raise ValueError(f"should have at most {most} items, not {len(value):,}")
        return _not_boolean(value) if field.annotation in (int, float) else value


def setting(
    default: Any,
    label: str,
    help: str,
    low: float | None = None,
    high: float | None = None,
    *,
    unit: str = "",
    advanced: bool = False,
    paintable: bool = False,
) -> Any:
    """Declare a setting.

    A callable default is a factory. An advanced setting starts folded away in forms. A paintable one gets a brush,
    and a map that shaders read with `painted`.
    """
    details: dict[str, Any] = {"default_factory": default} if callable(default) else {"default": default}
    extra: dict[str, Any] = {"unit": unit, "advanced": advanced, "paintable": paintable}
    return Field(title=label, description=help, ge=low, le=high, json_schema_extra=extra, **details)


def step_rate(default: float, subject: str) -> Any:
    return setting(
        float(default),
        f"{subject} frame rate",
        "Poses a second, for a stop-motion feel. 0 moves smoothly.",
        0,
        30,
        unit="/s",
    )


def paintable_paths(section: type[Section]) -> Iterator[str]:
    for name, field in section.model_fields.items():
        if isinstance(field.annotation, type) and issubclass(field.annotation, Section):
            yield from (f"{name}.{path}" for path in paintable_paths(field.annotation))
        elif isinstance(field.json_schema_extra, dict) and field.json_schema_extra["paintable"]:
            yield name
