"""Tonewright: develop the look of a stylised game. `docs/scripting.md` describes this API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tonewright.api import (
        Project,
        Renderer,
        SettingError,
        TonewrightError,
        add_variant,
        apply_preset,
        apply_variant,
        arrange,
        change,
        examples,
        export,
        export_preset,
        go_to,
        import_file,
        import_files,
        inspect,
        load,
        measure,
        paint,
        place,
        presets,
        repeat,
        rescale_pack,
        save,
        settle,
        stylize,
        value,
    )

__all__ = [
    "Project",
    "Renderer",
    "SettingError",
    "TonewrightError",
    "add_variant",
    "apply_preset",
    "apply_variant",
    "arrange",
    "change",
    "examples",
    "export",
    "export_preset",
    "go_to",
    "import_file",
    "import_files",
    "inspect",
    "load",
    "measure",
    "paint",
    "place",
    "presets",
    "repeat",
    "rescale_pack",
    "save",
    "settle",
    "stylize",
    "value",
]


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `tonewright doctor` runs even where a library is broken.
    if name in __all__:
        return getattr(import_module("tonewright.api"), name)
    raise AttributeError(f"module 'tonewright' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
