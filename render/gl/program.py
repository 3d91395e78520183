"""A compiled shader, and its uniforms."""

import re
from collections.abc import Mapping
from itertools import compress
from operator import itemgetter, ne
from typing import Any, Generic, TypeVar

import moderngl

Values = Mapping[str, Any]  # by uniform's name: numbers, tuples, lists of tuples, and textures
_SAMPLER = re.compile(r"^uniform sampler\w+ (\w+)", re.MULTILINE)
Compiled = TypeVar("Compiled", moderngl.Program, moderngl.ComputeShader)


class Shader(Generic[Compiled]):
    """It takes each of its uniforms, by name, from a mapping."""

    def __init__(self, compiled: Compiled, source: str) -> None:
        self.gl: Compiled = compiled
        members = {name: self.gl[name] for name in self.gl}
        uniforms = {
            name: member
            for name, member in members.items()
            if isinstance(member, moderngl.Uniform) and not name.endswith("_image")
        }
        self.names, samplers = tuple(uniforms), set(_SAMPLER.findall(source))
        self._units = {name: unit for unit, name in enumerate(name for name in uniforms if name in samplers)}
        for name, unit in self._units.items():
            uniforms.pop(name).value = unit
        self._uniforms, self._sent = list(uniforms.values()), [None] * len(uniforms)
        self._places = {name: place for place, name in enumerate(uniforms)}
        self._pick = itemgetter(*uniforms) if len(uniforms) > 1 else lambda values: [values[name] for name in uniforms]

    def used(self, values: Values) -> dict[str, Any]:
        """Those that it reads. As a stage's argument, they rerun it for just the changes that it would show."""
        return {name: values[name] for name in self.names if name in values}

    def bind(self, values: Values) -> None:
        for name, unit in self._units.items():
            values[name].use(unit)
        wanted = self._pick(values)
        for place in compress(self._places.values(), map(ne, wanted, self._sent)):
            self._uniforms[place].value = self._sent[place] = wanted[place]

    def update(self, name: str, value: Any) -> None:
        """Changes one uniform between draws."""
        if name in self._units:
            value.use(self._units[name])
        elif (place := self._places.get(name)) is not None and value != self._sent[place]:
            self._uniforms[place].value = self._sent[place] = value


class Program(Shader[moderngl.Program]):
    def __init__(self, context: moderngl.Context, vertex: str, fragment: str) -> None:
        super().__init__(context.program(vertex_shader=vertex, fragment_shader=fragment), vertex + fragment)


class Kernel(Shader[moderngl.ComputeShader]):
    def __init__(self, context: moderngl.Context, source: str) -> None:
        super().__init__(context.compute_shader(source), source)
