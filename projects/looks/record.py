"""What a look is. Other code asks for one of its traits, and never for its name."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tonewright.projects.settings.base import Section, setting

Pixels = NDArray[np.uint8]  # [row, column, rgb]


def rows_setting() -> int:
    """Every look's settings have one of these, named `rows`."""
    rows: int = setting(
        272, "Resolution", "The art is about this many pixels tall, before it is enlarged.", 64, 2160, unit="rows"
    )
    return rows


@dataclass(frozen=True)
class LookKind:
    name: str
    help: str
    settings: type[Section]  # they become `look.NAME.*`, and uniforms named `look_NAME_*`
    shader: str  # turns each texel of the frame into a colour
    has_palette: bool = False  # colours come from the palette of `look.pixel`, which the shader is given
    is_grey: bool = False  # surfaces are shaded as greys, and night is only a lower exposure
    needs_focus: bool = False  # the frame says how sharp each texel should be
    has_halftone: bool = False  # the screen of `look.print` is its upscale, so it is finer than its texels
    on_cpu: Callable[[Pixels, Any], Pixels] | None = None  # given its settings; runs before any palette or halftone
