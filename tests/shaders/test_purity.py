"""The library is pure functions that other engines can compile, and the inputs stay out of it."""

import re
import subprocess
from collections import Counter
from pathlib import Path

import pytest

from systems import needs_program
from tonewright.shaders.assembly import ES_HEADER, assembled

FOLDER = Path(__file__).parents[2] / "shaders"
SOURCES = {
    path.relative_to(FOLDER).as_posix(): path.read_text("utf-8")
    for path in sorted(FOLDER.rglob("*"))
    if path.suffix in (".glsl", ".vert", ".frag")
}
LIBRARY = [name for name in SOURCES if name.startswith("lib/")]
ENTRIES = [name for name in SOURCES if not name.endswith(".glsl")]
UNIFORM = re.compile(r"^uniform (\w+) (\w+)", re.MULTILINE)
# Lookups with no level of detail take derivatives too.
IMPURE_WORD = re.compile(
    r"#.*|\b(?:uniform|discard|gl_\w+|dFd[xy]\w*|fwidth\w*|texture(?:Proj)?(?:Offset)?(?=\s*\())\b"
)
PURE_DECLARATION = re.compile(r"const [^;@]*;|struct \w+ @;|\w+ \w+\([^()]*\) @")


def impurities(source):
    """Words that reach outside a function's arguments, and globals that are not constants, structs or functions."""
    code = re.sub(r'//.*|^#include "lib/.*', "", source, flags=re.MULTILINE)
    outline = code
    while (folded := re.sub(r"\{[^{}]*\}", "@", outline)) != outline:
        outline = folded
    return IMPURE_WORD.findall(code) + PURE_DECLARATION.sub("", outline).split()


@pytest.mark.parametrize("name", LIBRARY)
def test_the_library_is_pure(name):
    assert not impurities(SOURCES[name])


@pytest.mark.parametrize(
    "source",
    [
        "uniform float seconds;",
        "flat in vec4 plane;",
        "out vec4 colour;",
        "float total = 0.0;",
        '#include "inputs/clock.glsl"',
        "float f() { return gl_FragCoord.x; }",
        "float f(float x) { return dFdx(x); }",
        "vec4 f(sampler2D map) { return texture(map, vec2(0.0)); }",
        "void f(bool cut) { if (cut) { discard; } }",
    ],
)
def test_each_kind_of_impurity_is_found(source):
    assert impurities(source)


@pytest.mark.parametrize("name", LIBRARY)
@needs_program("glslangValidator")
def test_the_library_compiles_as_glsl_es(name):
    source = assembled(name, ES_HEADER) + "\nvoid main() {}\n"
    result = subprocess.run(["glslangValidator", "--stdin", "-S", "frag"], input=source, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


def test_each_uniform_is_declared_once():
    """An entry that includes nothing stands alone, so it may declare what it likes."""
    joined = [source for name, source in SOURCES.items() if name not in ENTRIES or "#include" in source]
    counts = Counter(uniform for source in joined for _, uniform in UNIFORM.findall(source))
    assert {uniform for uniform, count in counts.items() if count > 1} == set()


def test_no_stage_declares_more_samplers_than_every_driver_has():
    for name in ENTRIES:
        assert sum(kind.startswith("sampler") for kind, _ in UNIFORM.findall(assembled(name))) <= 16, name


@pytest.mark.parametrize("name", [name for name in ENTRIES if re.search(r"_shadow\.|/store[._]", name)])
def test_what_is_kept_between_frames_cannot_read_the_clock(name):
    declared = {uniform for _, uniform in UNIFORM.findall(assembled(name))}
    assert not declared & {"seconds", "water_seconds", "pools"}
    if "_shadow" in name:
        assert not any(uniform.startswith(("camera_", "buffer_")) for uniform in declared)
