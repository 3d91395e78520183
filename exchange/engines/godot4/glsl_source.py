"""Reads assembled GLSL as its top-level declarations. It knows only as much of the language as our shaders use."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

Tokens = list[str]
Role = Literal["struct", "function", "const", "uniform", "in", "out"]
_TOKEN = re.compile(r"0x\w+|\d+\.?\d*(?:e[+-]?\d+)?|\w+|\+\+|--|<<|>>|&&|\|\||[-+*/<>=!&|]=|\S")
_NOISE = re.compile(r"//.*|layout\(.*?\)|\bnoperspective\b")
_BOUNDS = re.compile(r"[{};]")
_HEAD = re.compile(r"\s*(flat )?(?:(struct|const|uniform|in|out) )?(\w+) (\w*)")


@dataclass(frozen=True)
class Declaration:
    role: Role
    type: str
    name: str
    rest: str  # all that follows its name
    is_flat: bool = False


def tokens_of(source: str) -> Tokens:
    return _TOKEN.findall(source)


def preprocessed(source: str) -> str:
    defined, shown, lines = dict[str, str](), list[bool](), []
    were_shown = list[bool]()  # for each open `#if`, whether an earlier branch was
    for line in _NOISE.sub("", source).splitlines():
        if not line.startswith("#"):
            lines += [line] * all(shown)
            continue
        directive, *words = re.findall(r"\w+", line)
        if directive in ("if", "ifdef", "ifndef"):  # an `#if` is only ever a choice among `defined(…)`
            shown.append(any(word in defined for word in words) != (directive == "ifndef"))
            were_shown.append(False)
        elif directive in ("else", "elif"):
            were_shown[-1] |= shown[-1]
            shown[-1] = not were_shown[-1] and (not words or any(word in defined for word in words))
        elif directive == "endif":
            del shown[-1], were_shown[-1]
        elif directive != "define":
            raise ValueError(f"{line}: Godot's shaders cannot be made from this directive")
        elif all(shown):
            defined[words[0]] = " ".join(words[1:])
    text = "\n".join(lines)
    for name, value in defined.items():
        text = re.sub(rf"\b{name}\b", value, text) if value else text
    return text


def _statements(source: str) -> Iterator[str]:
    depth = start = 0
    for bound in _BOUNDS.finditer(source):
        depth += {"{": 1, "}": -1, ";": 0}[bound[0]]
        if not depth:
            yield source[start : bound.end()]
            start = bound.end()


def declarations(source: str) -> dict[str, Declaration]:
    """By name. A later one replaces an earlier one."""
    found = {}
    for statement in _statements(preprocessed(source)):
        if not (head := _HEAD.match(statement)):
            continue
        flat, role, kind, name = head.groups()
        rest = statement[head.end() :]
        if role == "struct":
            found[kind] = Declaration("struct", kind, kind, rest)
        elif role == "const":
            parts = re.split(r", (\w+)(?= = )", rest.removesuffix(";"))
            for each, value in zip([name, *parts[1::2]], parts[::2], strict=True):
                found[each] = Declaration("const", kind, each, value.partition("=")[2])
        else:
            found[name] = Declaration(role or "function", kind, name, rest, bool(flat))  # type: ignore[arg-type]
    return found
