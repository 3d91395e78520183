"""The add-on's scripts and shaders, which are the same for every project."""

import re
from importlib.resources import files

from tonewright.exchange.engines.godot4.programs import shaders
from tonewright.exchange.engines.godot4.resources import ADDON, listed, written
from tonewright.render.camera import MARGIN
from tonewright.render.layers.air import AIR_KINDS
from tonewright.render.layers.mirrors import MOST_ROWS, PUDDLE_ROWS
from tonewright.render.layers.shadow_fit import SHADOW_SIZE, STOPS, WHOLE_WORLD
from tonewright.render.layers.view import GRASS_MAP_SIDE
from tonewright.shaders.constants import CONSTANTS

_SCRIPTS = files("tonewright.exchange.engines.godot4") / "addon"
_COUNTS = (
    "AIR_SLOTS EMITTER_SLOTS HALO_REACH LAMP_SHADOW_SIDE LAMP_SHADOWS_ACROSS LOOKUP_SIZE MAX_POOLS PATTERN_SIZE "
    "RIPPLE_REACH SPRITE_TEXELS_PER_METRE TINT_CODES"
)


def _index(uniforms: dict[str, list[str]]) -> str:
    air = {
        kind: dict(zip(("side", "top", "drift"), map(float, metres), strict=True))
        | {"paintable": listed("Vector3", CONSTANTS[f"PAINT_WEATHER_{kind.upper()}"])}
        for kind, metres in AIR_KINDS.items()
    }
    constants = {
        **{name: CONSTANTS[name] for name in _COUNTS.split()},
        "GRASS_MAP_SIDE": GRASS_MAP_SIDE,
        "MARGIN": MARGIN,
        "MIRRORED_ROWS": listed("Vector2i", (MOST_ROWS, PUDDLE_ROWS)),
        "SHADOW_SIZE": SHADOW_SIZE,
        "STOPS": STOPS,
        "WHOLE_WORLD": WHOLE_WORLD,
        "AIR": air,
        "UNIFORMS": uniforms,
    }
    return (
        "extends RefCounted\n## Generated from Tonewright's own constants and shaders.\n\n"
        + "".join(f"const {name} := {written(value)}\n" for name, value in constants.items())
        + "\n\nstatic func path_of(program: String) -> String:\n"
        + f'\treturn "res://{ADDON}/shaders/%s.gdshader" % program\n'
    )


def add_on_files() -> dict[str, bytes]:
    sources = shaders()[0]
    uniforms = {name: re.findall(r"^uniform \w+ (\w+)", source, re.MULTILINE) for name, source in sources.items()}
    return {
        **{entry.name: entry.read_bytes() for entry in _SCRIPTS.iterdir()},
        **{f"shaders/{name}.gdshader": source.encode() for name, source in sources.items()},
        "shaders/index.gd": _index(uniforms).encode(),
    }
