"""The looks as `canvas_item` shaders, in the language that Godot 3 (GLES3) and Godot 4 share.

Each is a template around one of the renderer's own library files. That language has no structs, global arrays or
preprocessor, and the two versions set up textures differently, so every table is baked into a function. Where the
library takes a sampler called `inks`, the template defines `inksTexel`, and `inksSize` if its size is asked for.
"""

import re
import textwrap
from collections.abc import Iterable
from importlib.resources import files
from string import Template

import numpy as np

from tonewright.exchange.engines.lookup import pixel_palette
from tonewright.projects.looks.printing import DotShape, PrintLook
from tonewright.projects.settings.project import Project
from tonewright.shaders.assembly import assembled_source
from tonewright.world.arrays import Floats, Ints
from tonewright.world.colour.dither import thresholds
from tonewright.world.colour.halftone import TAPS, PrintLayout, ink_colours, screen_thresholds, tone_table, worn_cells
from tonewright.world.colour.spaces import packed_colours

SUFFIXES = (".gdshader", ".shader")  # Godot 4 reads only the first, and Godot before 3.4 only the second
LARGEST_DOT = 20  # pixels across; the default screen reaches it at 2560 rows
_RANK_BITS, _RANKS_PER_INT = 10, 3
_HEADER = "shader_type canvas_item;"
_SAMPLER_PARAMETER = re.compile(r"\bsampler\w+ (\w+), ")


def _template(name: str) -> str:
    return files("tonewright.exchange.engines").joinpath("godot_templates", f"{name}.gdshader").read_text("utf-8")


def _number(value: float) -> str:
    return np.format_float_positional(np.float32(value), trim="0")


def _listed(items: Iterable[object]) -> str:
    return "\n" + textwrap.indent(textwrap.fill(", ".join(map(str, items)), 112), " " * 8) + "\n    "


def _without_samplers(source: str) -> str:
    """Turns reads of each sampler into calls of the template's functions, and stops passing it along."""
    names = "|".join(set(_SAMPLER_PARAMETER.findall(source)))
    source = re.sub(rf"texelFetch\(({names}), ", r"\1Texel(", source)
    source = re.sub(rf"textureSize\(({names}), 0\)", r"\1Size()", source)
    return re.sub(rf"(?<=\()(?:(?:sampler\w+ )?(?:{names}), )+", "", source)


def _shader(name: str, values: dict[str, object]) -> str:
    parts = {part: _template(part).rstrip() for part in ("common", "find_pixel", "read_texel")}
    parts["read_tapped_texel"] = textwrap.indent(parts["read_texel"], " " * 4)
    template = Template(_template(name)).substitute(values | parts)
    return _without_samplers(assembled_source(template, _HEADER))


def _smallest_tile(pattern: Floats) -> Floats:
    half = pattern[: len(pattern) // 2, : len(pattern) // 2]
    return _smallest_tile(half) if np.array_equal(np.tile(half, (2, 2)), pattern) else pattern


def _pixel_values(project: Project) -> dict[str, object]:
    look, palette = project.look.pixel, pixel_palette(project)
    pattern = _smallest_tile(thresholds(look.pattern))
    return {
        "dither_strength": _number(look.dither),
        "chroma_weight": _number(look.chroma_weight),
        "palette": _listed(f"0x{code:06X}" for code in packed_colours(palette)),
        "palette_size": len(palette),
        "pattern": _listed(map(_number, pattern.ravel().tolist())),
        "pattern_side": len(pattern),
        "pattern_size": pattern.size,
    }


def _packed_ranks(dot: DotShape) -> Ints:
    screens = (screen_thresholds(dot, side) for side in range(1, LARGEST_DOT + 1))
    ranks = np.concatenate([(screen.ravel() * screen.size).astype(int) for screen in screens])
    rows = np.pad(ranks, (0, -len(ranks) % _RANKS_PER_INT)).reshape(-1, _RANKS_PER_INT)
    return np.asarray((rows << _RANK_BITS * np.arange(_RANKS_PER_INT)).sum(1))


def _print_values(look: PrintLook) -> dict[str, object]:
    layout, ranks = PrintLayout.of(look, (1, 1)), _packed_ranks(look.dot)  # the shader scales it to its viewport
    return {
        "dots": _number(worn_cells(look)),
        "defocus": _number(layout.blur / layout.cell),
        "focus": _number(look.focus),
        "softening": _number(layout.softening),
        "grain": _number(layout.grain),
        "vignette": _number(layout.vignette),
        "warmth": _number(look.tint),
        "corners": _number(layout.corner),
        "square_frame": str(look.square).lower(),
        "tones": _listed(map(_number, tone_table(look, day=1))),
        "inks": _listed(f"0x{code:06X}" for code in packed_colours(ink_colours(look))),
        "ink_count": len(look.ramp),
        "ranks": _listed(ranks),
        "ranks_size": len(ranks),
        "ranks_per_int": _RANKS_PER_INT,
        "rank_bits": _RANK_BITS,
        "largest_dot": LARGEST_DOT,
        "taps": _listed(f"vec3({', '.join(map(_number, tap))})" for tap in TAPS),
        "tap_count": len(TAPS),
    }


def godot_files(project: Project) -> dict[str, bytes]:
    """Both looks, whichever the project shows, by file name. Only numbers pass from the project into them."""
    looks = {"pixel": _pixel_values(project), "print": _print_values(project.look.print)}
    shaders = {name: _shader(name, values).encode() for name, values in looks.items()}
    return {name + suffix: shader for name, shader in shaders.items() for suffix in SUFFIXES}
