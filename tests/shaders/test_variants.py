"""Every version of the shaders that have switches is sound GLSL, by the reference compiler and not only by Mesa's."""

import re
import subprocess
from itertools import combinations
from pathlib import Path

import pytest

from systems import needs_program
from tonewright.shaders.assembly import assembled
from tonewright.shaders.compute import as_compute

FOLDER = Path(__file__).parents[2] / "shaders"
SWITCHED = [
    f"{folder}/{path.name}"
    for folder in ("lamps", "weather")
    for path in sorted((FOLDER / folder).iterdir())
    if path.suffix != ".glsl"
]


@pytest.mark.parametrize("name", [*SWITCHED, "looks/pixel.frag"])
@needs_program("glslangValidator")
def test_it_compiles_with_any_one_or_two_switches(name, tmp_path):
    switches = sorted(set(re.findall(r"(?:ifn?def |defined\()(\w+)", assembled(name))) - {"PER_COPY"})
    is_fill = name.endswith(".frag") and not re.search("particle|shadow", name)
    for index, chosen in enumerate([(), *combinations(switches, 1), *combinations(switches, 2 * is_fill)]):
        variant = " ".join([name, *chosen])
        (tmp_path / f"{index}.{name[-4:]}").write_text(assembled(variant))
        if is_fill and "IS_MASK" not in chosen:
            (tmp_path / f"{index}.comp").write_text(as_compute(variant))
    result = subprocess.run(["glslangValidator", *tmp_path.iterdir()], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
