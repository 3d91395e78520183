"""A compiled shader, and its uniforms."""

import re
from collections.abc import Mapping
from typing import Any, Generic, TypeVar

import moderngl
import numpy as np

Values = Mapping[str, Any]
_SAMPLER = re.compile(r"^uniform sampler\w+ (\w+)", re.MULTILINE)
Compiled = TypeVar("Compiled", moderngl.Program, moderngl.ComputeShader)


def plain(value: object) -> Any:
    """An array as a tuple, which a uniform takes, and which is quick to compare."""
    return tuple(value.ravel().tolist()) if isinstance(value, np.ndarray) else value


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
        samplers = set(_SAMPLER.findall(source))
        self._units = {name: unit for unit, name in enumerate(name for name in uniforms if name in samplers)}
        for name, unit in self._units.items():
            uniforms.pop(name).value = unit
        self._uniforms, self._sent = uniforms, dict[str, Any].fromkeys(uniforms)

    def bind(self, values: Values) -> None:
        for name, unit in self._units.items():
            values[name].use(unit)
        for name, sent in self._sent.items():
            if (value := values[name]) is not sent and (type(value) is np.ndarray or value != sent):
                self._uniforms[name].value = self._sent[name] = plain(value)

    def update(self, values: Values) -> None:
        """Changes some uniforms between draws."""
        for name, value in values.items():
            if name in self._units:
                value.use(self._units[name])
            elif name in self._uniforms and (value := plain(value)) != self._sent[name]:
                self._uniforms[name].value = self._sent[name] = value

    def release(self) -> None:
        self.gl.release()


class Program(Shader[moderngl.Program]):
    def __init__(self, context: moderngl.Context, vertex: str, fragment: str) -> None:
        super().__init__(context.program(vertex_shader=vertex, fragment_shader=fragment), vertex + fragment)


class Kernel(Shader[moderngl.ComputeShader]):
    def __init__(self, context: moderngl.Context, source: str) -> None:
        super().__init__(context.compute_shader(source), source)
