"""The three.js module's files: our own shaders, and what they are given."""

import json
import re
import zlib
from functools import cache
from importlib.resources import files

from tonewright.exchange.engines.three_binary import Binary, Entry
from tonewright.exchange.engines.three_looks import looks_entry, presses_entry
from tonewright.exchange.engines.three_stage import stage_entry
from tonewright.exchange.engines.values import held_variants, overlay_warnings
from tonewright.exchange.exports.job import ExportJob
from tonewright.projects.looks.kinds import LOOKS
from tonewright.projects.settings.project import Project
from tonewright.render.camera import FAR
from tonewright.render.layers.shadow_fit import SHADOW_SIZE, STOPS, WHOLE_WORLD
from tonewright.render.layers.view import GRASS_MAP_SIDE
from tonewright.render.layers.visibility import BLADE_SEGMENTS
from tonewright.render.passes.terrain import WATER_BIAS
from tonewright.shaders.assembly import ES_HEADER, assembled, assembled_source
from tonewright.shaders.constants import CONSTANTS
from tonewright.world.build import Blueprint
from tonewright.world.cache import Cache
from tonewright.world.scene.build import scene_of

_FILES = files("tonewright.exchange.engines") / "three"
_CUBES_ACROSS = 4  # a row of lamps' shadows must fit the 4096 texels that some phones allow
_CONSTANTS = {
    "BLADE_SEGMENTS": BLADE_SEGMENTS,
    "FAR": FAR,
    "GRASS_MAP_SIDE": GRASS_MAP_SIDE,
    "LAMP_SHADOWS_ACROSS": _CUBES_ACROSS,
    "SHADOW_SIZE": SHADOW_SIZE,
    "STOPS": STOPS,
    "WATER_BIAS": WATER_BIAS,
    "WHOLE_WORLD": WHOLE_WORLD,
}
_FOR_WEBGL = {
    r"^#version.*\n": "",  # three.js adds it
    r"^noperspective ": "",  # what asks for it has no perspective left to undo
    r"^ *gl_ClipDistance.*\n": "",  # a lamp's cube is drawn face by face instead, within a scissor
    r"^uniform vec3 lamp_position;": r"\g<0>\nuniform int cube_face;",
    r"\bgl_InstanceID % 6": "cube_face",
    r"(?<=const float LAMP_SHADOWS_ACROSS = )[\d.]+": str(float(_CUBES_ACROSS)),
    # Drivers differ over a colour that is halfway between two bytes, and a palette can make a whole tone of that.
    r"return (textureLod\((?:ramps|tables), .*\)\.rgb);": r"return floor(\1 * 255.0 + 0.55) / 255.0;",
}


@cache
def _shader(name: str) -> str:
    own = _FILES / name
    source = assembled_source(own.read_text("utf-8"), ES_HEADER) if own.is_file() else assembled(name, ES_HEADER)
    for pattern, replacement in _FOR_WEBGL.items():
        source = re.sub(pattern, replacement, source, flags=re.MULTILINE)
    return source


def _generated_module(sources: dict[str, str], code: str) -> str:
    def quoted(source: str) -> str:
        return "`" + re.sub(r"[`\\$]", r"\\\g<0>", source) + "`"

    used = set(re.findall(r"\b[A-Z][A-Z_]+\b", code))
    constants = {name: value for name, value in (CONSTANTS | _CONSTANTS).items() if name in used}
    numbers = "".join(f"export const {name} = {json.dumps(value)};\n" for name, value in constants.items())
    entries = "".join(f"  {json.dumps(name)}: {quoted(source)},\n" for name, source in sources.items())
    return f"// Generated from Tonewright's own shaders.\n{numbers}export const SHADERS = {{\n{entries}}};\n"


def three_files(job: ExportJob) -> dict[str, bytes]:
    written = {entry.name: entry.read_bytes() for entry in _FILES.iterdir() if entry.name.endswith(".js")}
    code, binary = b"".join(written.values()).decode(), Binary()
    names = {*re.findall(r'"([\w/]+\.(?:vert|frag))"', code), *(look.shader for look in LOOKS.values())}
    sources = {name: _shader(name) for name in sorted(names)}
    uniforms = re.findall(r"^uniform \w+ (\w+)", "\n".join(sources.values()), re.MULTILINE)
    words = {*uniforms, *re.findall(r"\w+", code)}

    def entry(project: Project) -> Entry:
        job.progress(0.9)
        world = job.builder.build(Blueprint.of(project))
        stage = stage_entry(project, scene_of(project, world, Cache()))
        own = binary.packed({"stage": stage, "print": presses_entry(project.look.print)})
        looks = looks_entry(project, world, job.shot, words, binary)
        return {"kind": project.look.kind, "hour": project.light.hour, **own, "looks": looks}

    job.warnings += overlay_warnings(job.project)
    data = entry(job.project) | {
        "camera": job.project.camera.model_dump(mode="json"),
        "variants": [{"name": name, **entry(project)} for name, project in held_variants(job).items()],
    }
    generated = {"shaders.js": _generated_module(sources, code).encode(), "look.json": json.dumps(data).encode()}
    return written | generated | {"look.bin": zlib.compress(binary.content, 2)}
