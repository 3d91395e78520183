"""The add-on's shaders. Each is one of our own programs, and a little GLSL from `glsl/` that joins it to Godot."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import combinations

from tonewright.exchange.engines.godot4.glsl_source import Declaration, declarations
from tonewright.exchange.engines.godot4.translation import Shader, Stage
from tonewright.projects.looks.kinds import LOOKS
from tonewright.shaders.assembly import assembled_source

_GLUE = files("tonewright.exchange.engines.godot4") / "glsl"
_SMOOTH = ("ramp_table", "land_fields", "ground_coverage", "material_textures", "paint_maps", "lamplit_table")
_HINTS = {
    **dict.fromkeys((*_SMOOTH, "wakes", "glades"), "filter_linear, repeat_disable"),
    "noise_lattice": "filter_linear, repeat_enable",
    **dict.fromkeys(("albedo_texture", "emission_texture"), "hint_default_white, filter_nearest, repeat_enable"),
}
# Godot has no viewport of 32-bit floats and cannot draw into a volume, so these are stored another way.
REWRITES = (
    (r"attachmentAt\((depths|frame_depth), ", r"storedDepthAt(\1, "),
    (r"texelFetch\(frame_depth, (\w+), 0\)", r"storedDepthAt(frame_depth, \1)"),
    (r"(textureLod\(shadowMap, point\.xy, 0\.0\))\.r", r"storedFraction(\1)"),
    (r"sampler3D", "sampler2D"),
    (r"texelFetch\(candidates, cell, ", "texelFetch(candidates, ivec2(cell.x, cell.y + cell.z * int(LOOKUP_SIZE)), "),
    (r"return (found\.model\.isDrawn \? 0\.5)", r"return camera_convergence == 0.0 && \1"),
)
_INPUTS = {
    "gl_VertexID": "VERTEX_ID",
    "gl_InstanceID": "INSTANCE_ID",
    "gl_FragCoord": "vec4(FRAGCOORD.xy, 1.0 - FRAGCOORD.z, 1.0)",
    "is_discarded": "false",
    "engine_layers": "int(CAMERA_VISIBLE_LAYERS >> 28u)",
    "engine_far": "CLIP_SPACE_FAR",
    "engine_model": "MODEL_MATRIX",
    "engine_view": "INV_VIEW_MATRIX",
    "engine_tint": "COLOR",
    **{f"engine_{name}": name.upper() for name in ("vertex", "normal", "uv", *(f"custom{n}" for n in range(4)))},
}
_OUTPUTS = {
    "is_discarded": "if (stage.is_discarded) {\n\t\tdiscard;\n\t}",
    "gl_Position": "POSITION = stage.gl_Position;",
    "gl_FragDepth": "DEPTH = 1.0 - stage.gl_FragDepth;",
    "engine_albedo": "ALBEDO = stage.engine_albedo;",
    "engine_alpha": "ALPHA = stage.engine_alpha;",
    "engine_colour": "COLOR = stage.engine_colour;",
}
_PARTICLES = ("rain", "snowfall", "leaves", "fireflies", "smoke", "embers", "sparkles")
# These get a shader for each of the frame's cameras, from which a driver drops all that the camera does not keep.
_COSTLY = ("ground", "model", "game")
_PASSES = {  # with the switches that the add-on may choose
    "models/actor_shadows.frag": "",
    "models/marks.frag": "",
    "models/lines.frag": "",
    "sky/rays.frag": "",
    "sky/backdrop.frag": "",
    "weather/wet.frag": "IS_RAINING IS_MISTY",
    "weather/reflection.frag": "",
    "lamps/glow_rows.frag": "",
    "lamps/halo.frag": "IS_GREY",
    "lamps/lamplight.frag": "IS_MIRRORED IS_GREY HAS_PALETTE",
    "looks/palette_candidates.frag": "",
    "looks/print_screen.frag": "",
    "looks/drift.frag": "IS_LAMPLIT",
    **{look.shader: "IS_LAMPLIT" for look in LOOKS.values()},
}


@dataclass(frozen=True)
class Program:
    """Each stage is a list of words: switches, our own files, and files of `glsl/`, which have no folder."""

    fragment: str
    vertex: str = ""  # with none, it fills a canvas
    modes: str = "cull_disabled"


def _choices(name: str, switches: str) -> Iterator[tuple[str, str]]:
    for count in range(len(listed := switches.split()) + 1):
        for chosen in combinations(listed, count):
            yield "_".join([name, *chosen]).lower(), " ".join(chosen)


def _surfaces() -> Iterator[tuple[str, Program]]:
    land = "terrain/terrain.vert land"
    yield "ground", Program("terrain/ground.frag surface", land)
    yield "ground_printed", Program("terrain/ground_printed.frag surface", land)
    yield "water", Program("terrain/water.frag surface", land)
    yield "cards", Program("sprites/sprite.frag surface", "SWAYS sprites/sprite.vert cards")
    yield "props", Program("models/prop.frag surface", "models/prop.vert props")
    yield "grass", Program("FURROWS grass/blade.frag surface", "grass")
    yield "sky", Program("sky/sky.frag surface", "common/farthest.vert")
    yield "probe", Program("probe", "common/fullscreen.vert")
    yield "occluder", Program("occluder", "common/fullscreen.vert", "cull_disabled, blend_mul, depth_draw_always")
    yield "nothing", Program("common/depth_only.frag sun_shadow", "nothing")
    for kind in _PARTICLES:
        own = f"IS_{kind.upper()} weather/particle"
        yield kind, Program(f"{own}.frag surface", f"{own}.vert particles")
    for kind, textures in (("model", ""), ("game", "game_textures")):
        for name, switches in _choices(kind, "IS_RIGGED IS_ONE_SIDED"):
            fragment = f"STEADY_DEPTH {switches} models/model.frag surface {textures}"
            # Rows run upward, as in OpenGL, which turns Godot's front faces into back ones.
            modes = "cull_front" if "IS_ONE_SIDED" in switches else "cull_disabled"
            yield name, Program(fragment, f"models/instances.vert copy {kind}", modes)


def _casters() -> Iterator[tuple[str, Program]]:
    solid, lamp = "common/depth_only.frag sun_shadow", "lamps/lamp_shadow.frag lamp_shadow"
    yield "ground_sun", Program(solid, "terrain/ground_shadow.vert land")
    yield "ground_lamp", Program(lamp, "lamps/ground_shadow.vert land lamp_face")
    yield "props_sun", Program(solid, "models/prop_shadow.vert props")
    yield "props_lamp", Program(lamp, "lamps/prop_shadow.vert props lamp_face")
    yield "cards_sun", Program("sprites/sprite_shadow.frag sun_shadow", "sprites/sprite_shadow.vert cards")
    yield "cards_lamp", Program(f"IS_CARD {lamp}", "lamps/sprite_shadow.vert cards lamp_face")
    for kind, textures in (("model", ""), ("game", "game_textures")):
        sun = f"models/model_shadow.frag sun_shadow {textures}"
        yield f"{kind}_sun", Program(sun, f"models/instances_shadow.vert copy {kind}")
        vertex = f"HAS_HOLES lamps/model_shadow.vert copy {kind} lamp_face lamp_housing"
        yield f"{kind}_lamp", Program(f"HAS_HOLES {lamp} {textures}", vertex)


def _passes() -> Iterator[tuple[str, Program]]:
    for file, switches in _PASSES.items():
        for name, chosen in _choices(file.partition("/")[2].removesuffix(".frag"), switches):
            yield name, Program(f"HAS_SHADOWS {chosen} {file}")
    yield "upscale", Program("looks/upscale.frag window")
    yield "upscale_bare", Program("looks/upscale_bare.frag window")
    yield "print", Program("looks/print.frag window")
    for name in ("unpack", "probe_reading", "lamp_atlas"):
        yield name, Program(name)
    for switch in ("", "IS_GREY", "HAS_PALETTE"):
        yield f"effects_{switch.lower()}".rstrip("_"), Program(f"{switch} effects")
    for name in ("wakes", "glades"):
        yield name, Program(f"{name} stamping")


def _declared(words: str, start: str) -> dict[str, Declaration]:
    listed = words.split()
    lines = [f"#define {word}" for word in listed if word.isupper()]
    lines += [(_GLUE / f"{name}.glsl").read_text("utf-8") for name in ("packing", start)]
    for word in (word for word in listed if not word.isupper()):
        lines.append(f'#include "{word}"' if "/" in word else (_GLUE / f"{word}.glsl").read_text("utf-8"))
    source = assembled_source("\n".join(lines), "")
    for pattern, replacement in REWRITES:
        source = re.sub(pattern, replacement, source)
    return declarations(source)


def _choosing_an_output(declared: dict[str, Declaration]) -> dict[str, Declaration]:
    """A viewport has one attachment, so a pass with more runs once for each."""
    names = [name for name in declared if name.startswith("out_")]
    choice = "".join(f"attachment == {number} ? {name} : " for number, name in enumerate(names[:-1])) + names[-1]
    return declared | declarations(f"vec4 chosenOutput() {{ return {choice}; }}")


def _entry(stage: Stage, before: list[str], after: list[str]) -> str:
    fields = stage.fields
    lines = [
        f"{stage.struct} stage;",
        *(f"stage.{name} = {_INPUTS[name]};" for name in fields if name in _INPUTS),
        *before,
        f"{stage.call('entry')});",
        *after,
        *(line for name, line in _OUTPUTS.items() if name in fields),
    ]
    return f"void {stage.name}() {{\n" + "".join(f"\t{line}\n" for line in lines) + "}"


def _translated(program: Program) -> tuple[str, dict[str, str]]:
    shader = Shader(_HINTS)
    if program.vertex:
        stages = [
            Stage(shader, "vertex", _declared(program.vertex, "vertex")),
            Stage(shader, "fragment", _declared(program.fragment, "fragment")),
        ]
        head = f"spatial;\nrender_mode unshaded, fog_disabled, {program.modes};"
    else:
        stages = [Stage(shader, "fragment", _choosing_an_output(_declared(program.fragment, "canvas")))]
        head = "canvas_item;\nrender_mode unshaded, blend_disabled;"
    for stage in stages:
        stage.call("entry")
    passed = [each for name, each in stages[-1].fields.items() if each.role == "in" and name not in _INPUTS]
    parts = [f"// Generated from Tonewright's own shaders.\nshader_type {head}"]
    parts += [f"varying {'flat ' * each.is_flat}{each.type} v_{each.name};" for each in passed]
    for stage in stages:
        members = "".join(f"\t{each.type} {name};\n" for name, each in stage.fields.items())
        parts.append(f"struct {stage.struct} {{\n{members}}};")
    parts += shader.parts.values()
    if program.vertex:
        parts.append(_entry(stages[0], [], [f"v_{each.name} = stage.{each.name};" for each in passed]))
    parts.append(_entry(stages[-1], [f"stage.{each.name} = v_{each.name};" for each in passed], []))
    return "\n".join(parts).replace("gl_", "own_") + "\n", shader.uniforms


@cache
def shaders() -> tuple[dict[str, str], dict[str, str]]:
    """The sources by their names, and the type of every uniform in them."""
    made = {name: _translated(program) for group in (_surfaces, _casters, _passes) for name, program in group()}
    source, uniforms = made["palette_candidates"]
    made["lamplit_candidates"] = re.sub(r"\bpalette\b", "lamplit_palette", source), uniforms
    for name in [name for name, _ in _surfaces() if name.startswith(_COSTLY)]:
        source, uniforms = made.pop(name)
        for camera in range(3):
            made[f"{name}_{camera}"] = source.replace(_INPUTS["engine_layers"], str(camera)), uniforms
    types = {name: kind for _, uniforms in made.values() for name, kind in uniforms.items()}
    return {name: source for name, (source, _) in made.items()}, types
