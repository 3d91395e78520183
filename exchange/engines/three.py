"""The three.js module's files: our own shaders, and what they are given."""

import hashlib
import json
import re
import zlib
from importlib.resources import files
from typing import Any

import numpy as np

from tonewright.exchange.exports.gltf.sprites import creature_spots, fixed_spots
from tonewright.projects.edits import with_value
from tonewright.projects.looks.kinds import LOOKS
from tonewright.projects.looks.printing import PrintLook
from tonewright.projects.settings.project import Project
from tonewright.render.camera import FAR, MARGIN, Framing, Shot, camera_axes
from tonewright.render.layers.moment import lamps_at, moment_uniforms
from tonewright.render.layers.print_uniforms import print_uniforms
from tonewright.render.layers.scene_uniforms import scene_uniforms
from tonewright.render.layers.shadow_fit import SHADOW_SIZE, STOPS, WHOLE_WORLD, ShadowFit
from tonewright.render.layers.texels import Table, Texels
from tonewright.render.layers.view import margin_of, view_uniforms
from tonewright.render.layers.visibility import mirrorings
from tonewright.render.passes.terrain import WATER_BIAS
from tonewright.shaders.assembly import ES_HEADER, assembled
from tonewright.shaders.constants import CONSTANTS
from tonewright.world.arrays import Array
from tonewright.world.cache import Cache
from tonewright.world.clock import Clock
from tonewright.world.colour.halftone import PrintLayout, screen_thresholds, worn_cells
from tonewright.world.colour.palette import candidate_lookup
from tonewright.world.colour.ramps import ramp_row
from tonewright.world.scene.build import Scene, scene_of
from tonewright.world.sprites.scatter import INSTANCE

_FILES = files("tonewright.exchange.engines") / "three"
_CONSTANTS = ("FIRST_MODEL_OBJECT", "NO_RAMP", "PATTERN_SIZE")
_LARGEST_CELL = 48  # pixels
_PATCH = 22.4  # metres a side of the squares in which sprites are culled


class _Binary:
    """Arrays, each stored once."""

    def __init__(self) -> None:
        self.content, self._offsets = bytearray(), dict[bytes, int]()

    def add(self, array: Array) -> dict[str, Any]:
        data = array.tobytes()
        if self._offsets.setdefault(key := hashlib.sha256(data).digest(), len(self.content)) == len(self.content):
            self.content += data + bytes(-len(data) % 4)
        return {"offset": self._offsets[key], "shape": array.shape, "type": array.dtype.name}

    def value(self, value: object) -> object:
        if isinstance(value, Texels):
            layout = value.layout
            return self.add(value.whole()) | {"kind": layout.kind, "smooth": layout.is_smooth, "repeat": layout.repeats}
        numbers = np.asarray(value, float)
        return numbers.ravel().tolist() if numbers.ndim else numbers.item()


def _presses(look: PrintLook, binary: _Binary) -> dict[str, Any]:
    """A print's layout depends on the picture's size, which only the game knows."""
    cells = worn_cells(look)
    presses = {
        press.cell: press
        for cell in range(2, _LARGEST_CELL + 1)
        if (press := PrintLayout.of(look, (round(cell * cells),) * 2))
    }
    return {
        "cells": cells,
        "corner": look.corner,
        "square": look.square,
        "presses": {
            cell: {
                "blur": press.blur,
                "reach": press.reach,
                "screen": binary.add(screen_thresholds(look.dot, cell)[None, ..., None]),
            }
            for cell, press in presses.items()
        },
    }


def _sprites(scene: Scene, project: Project, time: float, binary: _Binary) -> dict[str, Any]:
    spots, creatures = fixed_spots(scene), creature_spots(scene, time, camera_axes(project.camera)[0])
    _, patches, counts = np.unique(spots["position"][:, ::2] // _PATCH, axis=0, return_inverse=True, return_counts=True)
    ordered = np.concatenate([spots[np.argsort(patches, kind="stable")], creatures])
    sizes = scene.atlas.table[:, 0, 2:].max(0) / CONSTANTS["SPRITE_TEXELS_PER_METRE"]
    return {
        "spots": binary.add(ordered.view(np.float32).reshape(len(ordered), INSTANCE.itemsize // 4)),
        "fields": {name: INSTANCE[name].itemsize // 4 for name in INSTANCE.names or ()},
        "patches": [
            *({"count": count, "casts": True} for count in counts.tolist()),
            {"count": len(creatures), "casts": False},
        ],
        "reach": float(np.hypot(*sizes) * max(ordered["size"].max(initial=1), 1)),
    }


def _shadows(scene: Scene) -> dict[str, Any]:
    fit = ShadowFit.whole(scene.bounds, scene.sun)
    limits = {"size": SHADOW_SIZE, "stops": STOPS, "wholeWorld": WHOLE_WORLD, "far": FAR}
    return {"axes": fit.axes.tolist(), "low": fit.low, "high": fit.high, "heights": fit.heights, **limits}


def _uniforms(scene: Scene, framing: Framing) -> dict[str, Any]:
    """The module works out again those that follow the camera, the picture's size and the time."""
    look, palette, own = scene.settings.look, scene.colouring.palette, scene_uniforms(scene, False, Cache())
    clock = Clock(framing.shot.time, scene.settings.time.loop)
    values = {**own.numbers, **own.textures, **view_uniforms(scene, framing), **moment_uniforms(scene, framing, clock)}
    if palette is not None:
        unlit = palette if scene.colouring.unlit_palette is None else scene.colouring.unlit_palette
        for names, colours in (
            (("palette", "palette_candidates"), unlit),
            (("lamplit_palette", "lamplit_candidates"), palette),
        ):
            lookup = candidate_lookup(colours, look.pixel.chroma_weight)
            values |= zip(names, (Table(colours), Table(lookup, kind="3d")), strict=True)
    if (lamps := lamps_at(scene, clock, Cache())) is not None:
        values["lamp_table"] = Table(lamps)
    if look.traits.has_halftone:
        halftone = print_uniforms(look.print, framing.shot.size, values["day_share"])
        values |= {**halftone.numbers, **halftone.textures}
    return values


def _switches(scene: Scene) -> dict[str, object]:
    """The shaders' own."""
    settings = scene.settings
    return {
        "HAS_LAMPS": scene.lamps,
        "HAS_HALO": scene.tints.glows,
        "IS_GREY": settings.look.traits.is_grey,
        "SWAYS": settings.wind.trees,
    }


def _shader_module(sources: dict[str, str]) -> str:
    def quoted(source: str) -> str:
        return "`" + re.sub(r"[`\\$]", r"\\\g<0>", source) + "`"

    entries = "".join(f"  {json.dumps(name)}: {quoted(source)},\n" for name, source in sources.items())
    return f"// Generated from Tonewright's own shaders.\nexport const SHADERS = {{\n{entries}}};\n"


def three_files(project: Project, scene: Scene, shot: Shot) -> dict[str, bytes]:
    """It holds every look, so that a game can switch between them."""
    written = {entry.name: entry.read_bytes() for entry in _FILES.iterdir() if entry.name.endswith(".js")}
    names = sorted(set(re.findall(r'"([\w/]+\.(?:vert|frag))"', b"".join(written.values()).decode())))
    names += [look.shader for look in LOOKS.values()]
    sources = {name: assembled(name, ES_HEADER).partition("\n")[2] for name in names}  # three.js adds the version
    uniforms, binary = set(re.findall(r"^uniform \w+ (\w+)", "\n".join(sources.values()), re.MULTILINE)), _Binary()
    uniforms |= {"ray_strength", "sky_fog_start", "sky_fog_depth", "water_rate"}
    looks = {}
    for kind, look in LOOKS.items():
        variant = with_value(project, "look.kind", kind)
        values = _uniforms(
            own := scene_of(variant, scene.world, Cache()), Framing.of(variant, Shot(shot.size, shot.time))
        )
        looks[kind] = {
            "rows": variant.look.own.rows,
            "shader": look.shader,
            "isGrey": look.is_grey,
            "hasHalftone": look.has_halftone,
            "switches": [name for name, is_on in _switches(own).items() if is_on],
            "values": {name: binary.value(value) for name, value in values.items() if name in uniforms},
        }
    data = {
        "kind": project.look.kind,
        "camera": project.camera.model_dump(mode="json"),
        "constants": {name: CONSTANTS[name] for name in _CONSTANTS}
        | {"MARGIN": MARGIN + margin_of(scene), "WATER_BIAS": WATER_BIAS},
        "ramps": {name: ramp_row(index) for index, name in enumerate(project.ramp_names)},
        "hasLines": scene.styles.are_drawn,
        "mirrorings": mirrorings(scene.world.land, scene.has_horizon, scene.horizon_stretch),
        "shadows": _shadows(scene),
        "sprites": _sprites(scene, project, shot.time, binary),
        "print": _presses(project.look.print, binary),
        "looks": looks,
    }
    generated = {"shaders.js": _shader_module(sources).encode(), "look.json": json.dumps(data).encode()}
    return written | generated | {"look.bin": zlib.compress(binary.content)}
