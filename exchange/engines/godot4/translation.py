"""Turns our GLSL into Godot's shading language, keeping only what a program reaches.

Godot's converts no types in constructors, lets no name hide another, and has no global variables. So every expression
is typed, locals are renamed, and a stage's inputs and outputs travel in a struct. No library translates into it.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from tonewright.exchange.engines.godot4.glsl_source import Declaration, tokens_of
from tonewright.shaders.constants import CONSTANTS

Typed = tuple[str, str]  # an expression, and its type
_BASIC = re.compile(r"float|int|bool|[ib]?vec[234]|mat[234]")
_LEVELS = ("||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %")
_BINDING = {operator: level for level, operators in enumerate(_LEVELS) for operator in operators.split()}
_TESTS = {"||", "&&", "==", "!=", "<", ">", "<=", ">="}
_RESULTS = {
    **dict.fromkeys(("dot", "length", "distance"), "float"),
    **dict.fromkeys(("any", "all"), "bool"),
    **dict.fromkeys(("textureLod", "texelFetch"), "vec4"),
}
_RESULT_BASES = {
    **dict.fromkeys(("equal", "lessThan", "greaterThan"), "bool"),
    "floatBitsToInt": "int",
    "intBitsToFloat": "float",
}


def _base(kind: str) -> str:
    return {"i": "int", "b": "bool"}.get(kind[0], "float")


def _size(kind: str) -> int:
    return int(kind[-1]) if "vec" in kind else 1


def _vector(base: str, size: int) -> str:
    return base if size == 1 else f"{base[0].strip('f')}vec{size}"


def _as(base: str, value: Typed) -> str:
    text, kind = value
    is_converted = _BASIC.fullmatch(kind) and _base(kind) != base
    return f"{_vector(base, _size(kind))}({text})" if is_converted else text


def _constructed(kind: str, arguments: list[Typed]) -> str:
    if kind == "mat2" and len(arguments) == 4:
        arguments = [(_constructed("vec2", arguments[first : first + 2]), "vec2") for first in (0, 2)]
    if len(arguments) == 1 and _size(arguments[0][1]) == _size(kind):
        return f"{kind}({arguments[0][0]})"
    return f"{kind}({', '.join(_as(_base(kind), each) for each in arguments)})"


@dataclass
class Shader:
    """What its stages share. Each part comes after those that it needs."""

    hints: Mapping[str, str]  # by sampler; the rest are read as they are stored
    parts: dict[str, str] = field(default_factory=dict)
    members: dict[str, dict[str, str]] = field(default_factory=dict)  # by struct
    uniforms: dict[str, str] = field(default_factory=dict)


class Stage:
    def __init__(self, shader: Shader, name: str, declared: Mapping[str, Declaration]) -> None:
        self.shader, self.name, self.declared = shader, name, declared
        self.struct = f"{name.title()}Stage"
        self.fields: dict[str, Declaration] = {}  # the inputs and outputs that it touches
        self._calls: dict[str, str] = {}

    def type(self, name: str) -> str:
        if name in self.declared and name not in self.shader.members:
            pairs = re.findall(r"(\w+) (\w+);", self.declared[name].rest)
            self.shader.members[name] = {member: self.type(kind) for kind, member in pairs}
            body = "".join(f"\t{kind} {member};\n" for kind, member in pairs)
            self.shader.parts[name] = f"struct {name} {{\n{body}}};"
        return name

    def call(self, name: str) -> str:
        """The start of a call, up to its own arguments."""
        if name not in self._calls:
            function = _Function(self, self.declared[name].rest)
            parameters, body = function.parameters(), function.block("")
            own = self.name + name[0].upper() + name[1:] if function.has_stage else name
            listed = ", ".join([f"inout {self.struct} stage"] * function.has_stage + parameters)
            self.shader.parts.setdefault(own, f"{self.type(self.declared[name].type)} {own}({listed}) {body}")
            self._calls[name] = f"{own}(" + ("stage" + ", " * bool(parameters)) * function.has_stage
        return self._calls[name]

    def variable(self, name: str) -> Typed:
        own, parts = self.declared[name], self.shader.parts
        if own.role in ("in", "out"):
            self.fields[name] = own
            return f"stage.{name}", own.type
        length = re.match(r"\[(?:int\()?(\w+)", own.rest)
        if own.role == "uniform":
            count = f"[{CONSTANTS.get(length[1], length[1])}]" if length else ""
            hint = self.shader.hints.get(name, "filter_nearest, repeat_disable")
            parts.setdefault(name, f"uniform {own.type} {name}{count}{f' : {hint}' * ('sampler' in own.type)};")
            self.shader.uniforms[name] = own.type + "[]" * bool(length)
        elif name not in parts:
            parts[name] = f"const {own.type} {name} = {_Function(self, own.rest + ';').expression()[0]};"
        return name, own.type + "[]" * bool(length)


class _Function:
    def __init__(self, stage: Stage, source: str) -> None:
        self._stage, self._left = stage, tokens_of(source)[::-1]
        self._scopes: list[dict[str, Typed]] = [{}]
        self.has_stage = False

    def _next(self) -> str:
        return self._left.pop()

    def _took(self, token: str) -> bool:
        if is_next := self._left[-1] == token:
            self._left.pop()
        return is_next

    def _expect(self, token: str) -> None:
        if not self._took(token):
            raise ValueError(f"{token} should come before: {' '.join(self._left[:-12:-1])}")

    def _declare(self, name: str, kind: str) -> str:
        hidden = sum(name in scope for scope in self._scopes)
        self._scopes[-1][name] = (own := f"{name}_{hidden or ''}"), kind
        return own

    def parameters(self) -> list[str]:
        found = []
        self._expect("(")
        while not self._took(")"):
            way = f"{self._next()} " if self._left[-1] in ("out", "inout") else ""
            kind = self._stage.type(self._next())
            found.append(f"{way}{kind} {self._declare(self._next(), kind)}")
            self._took(",")
        return found

    def block(self, indent: str) -> str:
        self._scopes.append({})
        lines = []
        if self._took("{"):
            while not self._took("}"):
                lines += self._statement(indent + "\t")
        else:
            lines = self._statement(indent + "\t")
        self._scopes.pop()
        return "{\n" + "".join(f"{indent}\t{line}\n" for line in lines) + indent + "}"

    def _until(self, end: str) -> str:
        text = self.expression()[0]
        self._expect(end)
        return text

    def _statement(self, indent: str) -> list[str]:
        if self._took("if"):
            self._expect("(")
            text = f"if ({self._until(')')}) {self.block(indent)}"
            return [f"{text} else {self.block(indent)}" if self._took("else") else text]
        if self._took("for"):
            self._expect("(")
            self._scopes.append({})
            text = f"for ({self._statement('')[0]} {self._until(';')}; {self._until(')')}) {self.block(indent)}"
            self._scopes.pop()
            return [text]
        if self._took("do"):
            body = self.block(indent)
            self._expect("while")
            return [f"do {body} while {self._until(';')};"]
        if self._left[-1] in ("return", "continue", "break"):
            word = self._next()
            return [f"{word};" if self._took(";") else f"{word} {self._until(';')};"]
        if self._took("discard"):
            self._expect(";")
            return [f"{self._variable('is_discarded')[0]} = true;", "return;"]
        if self._left[-2] == "=" == self._left[-4]:  # Godot cannot chain assignments
            first, _, second = self._variable(self._next())[0], self._next(), self._variable(self._left[-1])[0]
            return [f"{self._until(';')};", f"{first} = {second};"]
        if not (self._left[-1].isidentifier() and self._left[-2].isidentifier()):
            return [f"{self._until(';')};"]
        kind, lines = self._stage.type(self._next()), []
        while not self._took(";"):
            name = self._next()
            value = f" = {_as(_base(kind), self.expression())}" if self._took("=") else ""
            lines.append(f"{kind} {self._declare(name, kind)}{value};")
            self._took(",")
        return lines

    def expression(self) -> Typed:
        text, kind = self._binary(0)
        if self._took("?"):
            first, kind = self.expression()
            self._expect(":")
            return f"({text} ? {first} : {_as(_base(kind), self.expression())})", kind
        if self._left[-1] in ("=", "+=", "-=", "*=", "/="):
            return f"{text} {self._next()} {_as(_base(kind), self.expression())}", kind
        return text, kind

    def _binary(self, level: int) -> Typed:
        left = self._unary()
        while _BINDING.get(self._left[-1], -1) >= level:
            operator = self._next()
            right = self._binary(_BINDING[operator] + 1)
            base = "float" if "float" in (_base(left[1]), _base(right[1])) else _base(left[1])
            kind = "bool" if operator in _TESTS else _vector(base, max(_size(left[1]), _size(right[1])))
            if operator in ("&", "|", "^"):  # these do not widen a number to a vector
                left, right = (each if each[1] == kind else (f"{kind}({each[0]})", kind) for each in (left, right))
            left = f"{_as(base, left)} {operator} {_as(base, right)}", kind
        return left

    def _unary(self) -> Typed:
        if self._left[-1] in ("-", "!", "~"):
            operator, (text, kind) = self._next(), self._unary()
            return f"({operator}{text})", kind
        if self._left[-1] in ("++", "--"):
            operator, (text, kind) = self._next(), self._unary()
            return operator + text, kind
        text, kind = self._primary()
        while self._left[-1] in (".", "[", "++", "--"):
            if self._took("."):
                name, members = self._next(), self._stage.shader.members.get(kind)
                text, kind = f"{text}.{name}", members[name] if members else _vector(_base(kind), len(name))
            elif self._took("["):
                text += f"[{self._until(']')}]"
                kind = kind[:-2] if "[" in kind else f"vec{kind[-1]}" if "mat" in kind else _base(kind)
            else:
                text += self._next()
        return text, kind

    def _variable(self, name: str) -> Typed:
        for scope in reversed(self._scopes):
            if name in scope:
                return scope[name]
        found = self._stage.variable(name)
        self.has_stage |= found[0] != name
        return found

    def _primary(self) -> Typed:
        token = self._next()
        if token == "(":
            text, kind = self.expression()
            self._expect(")")
            return f"({text})", kind
        if token[0].isdigit():
            return token, "int" if token.isdigit() or "x" in token else "float"
        if token in ("true", "false"):
            return token, "bool"
        if not self._took("("):
            return self._variable(token)
        arguments = []
        while not self._took(")"):
            arguments.append(self.expression())
            self._took(",")
        return self._called(token, arguments)

    def _called(self, name: str, arguments: list[Typed]) -> Typed:
        if _BASIC.fullmatch(name):
            return _constructed(name, arguments), name
        listed, own = ", ".join(text for text, _ in arguments), self._stage.declared.get(name)
        if own and own.role == "struct":
            return f"{self._stage.type(name)}({listed})", name
        if own:
            start = self._stage.call(name)
            self.has_stage |= not start.endswith("(")
            return f"{start}{listed})", own.type
        if name == "textureSize":
            return f"{name}({listed})", "ivec2" if arguments[0][1] == "sampler2D" else "ivec3"
        widest = max((kind for _, kind in arguments), key=_size)
        return f"{name}({listed})", _RESULTS.get(name) or _vector(_RESULT_BASES.get(name, _base(widest)), _size(widest))
