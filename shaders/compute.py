"""Rewrites a fragment shader that fills its target as a compute shader that does the same."""

import re

from tonewright.shaders.assembly import assembled

GROUP = (16, 8)
_OUTPUT = re.compile(r"^(?:layout\(location = \d\) )?out vec4 (\w+);", re.MULTILINE)
_HEADER = f"""#version 430 core
layout(local_size_x = {GROUP[0]}, local_size_y = {GROUP[1]}) in;
#define fragment_place (vec2(gl_GlobalInvocationID.xy) + 0.5)"""


def as_compute(fragment: str) -> str:
    """Its outputs, in order, become the images bound to the first units."""
    source = (
        assembled(fragment, _HEADER).replace("gl_FragCoord", "fragment_place").replace("void main()", "void shade()")
    )
    outputs = _OUTPUT.findall(source)
    images = (f"layout(binding = {unit}) writeonly uniform image2D {name}_image;" for unit, name in enumerate(outputs))
    stores = (f"imageStore({name}_image, ivec2(gl_GlobalInvocationID.xy), {name});" for name in outputs)
    return "\n".join([_OUTPUT.sub(r"vec4 \1;", source), *images, "void main() { shade();", *stores, "}"])
