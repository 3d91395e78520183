"""Assembles GLSL from its files, with the constants that Python owns."""

import re
from functools import cache
from importlib.resources import files

from tonewright.shaders.constants import CONSTANTS, Constant

DESKTOP_HEADER = "#version 330 core"
ES_HEADER = "#version 300 es\n" + "\n".join(
    f"precision highp {kind};" for kind in ("float", "int", "sampler2D", "sampler3D", "sampler2DArray")
)
_INCLUDE = re.compile(r'^#include "([\w/.]+)"$', re.MULTILINE)
_UNIFORM = re.compile(r"^uniform (\w+) (\w+);", re.MULTILINE)
_FILES = files("tonewright.shaders")


@cache
def _text_of(file: str) -> str:
    return _FILES.joinpath(file).read_text("utf-8")


def _expanded(source: str, seen: set[str]) -> str:
    def included(line: re.Match[str]) -> str:
        if line[1] in seen:
            return ""
        seen.add(line[1])
        return _expanded(_text_of(line[1]), seen)

    return _INCLUDE.sub(included, source)


def _declaration(name: str, value: Constant) -> str:
    if isinstance(value, tuple):
        return f"const vec{len(value)} {name} = vec{len(value)}({', '.join(repr(float(part)) for part in value)});"
    return f"const float {name} = {float(value)!r};"


@cache
def assembled(name: str, header: str = DESKTOP_HEADER) -> str:
    """`name` is a file's, or comes from `with_switches` or `with_zeros`."""
    file, *words = name.split()
    defined = "".join(f"#define {word}\n" for word in words if not word.endswith("=0"))

    def declared(uniform: re.Match[str]) -> str:
        return uniform.expand(r"const \1 \2 = \1(0);") if f"{uniform[2]}=0" in words else uniform[0]

    return _UNIFORM.sub(declared, assembled_source(f'{defined}#include "{file}"', header))


@cache
def with_zeros(name: str, zeros: tuple[str, ...]) -> str:
    """Names a program in which those uniforms are the constant 0, so that the compiler drops what they turn off."""
    source = _expanded(f'#include "{name.split()[0]}"', set()) if zeros else ""
    declared = {uniform[2] for uniform in _UNIFORM.finditer(source)}
    return " ".join([name, *(f"{each}=0" for each in zeros if each in declared)])


def with_switches(name: str, **switches: object) -> str:
    """Names a program with those that are true defined. Software GL pays for a branch that is never taken."""
    return " ".join([name, *filter(switches.get, switches)])


def assembled_source(source: str, header: str = DESKTOP_HEADER) -> str:
    """With each of its includes once, after the constants that they use."""
    body = _expanded(source, set())
    used = set(re.findall(r"\b[A-Z][A-Z0-9_]+\b", body))
    return "\n".join([header, *(_declaration(key, value) for key, value in CONSTANTS.items() if key in used), body])
