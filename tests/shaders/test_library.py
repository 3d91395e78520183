import subprocess
from importlib.resources import files

import numpy as np
import pytest

from tonewright.projects.settings.light import Bands
from tonewright.projects.settings.project import Project
from tonewright.render.passes.inputs import setting_values
from tonewright.shaders.assembly import ES_HEADER, assembled
from tonewright.world.cache import Cache
from tonewright.world.clock import Clock
from tonewright.world.colour.bands import band_level, tone_shift
from tonewright.world.colour.colouring import colouring_of
from tonewright.world.colour.palette import candidate_lookup
from tonewright.world.colour.palette_dither import PaletteDither
from tonewright.world.colour.spaces import ground_grade, to_bytes

LIBRARY = sorted(f"lib/{entry.name}" for entry in files("tonewright.shaders").joinpath("lib").iterdir())


@pytest.mark.parametrize("name", LIBRARY)
def test_shared_functions_compile_as_glsl_es(name):
    source = assembled(name, ES_HEADER) + "\nvoid main() {}\n"
    result = subprocess.run(["glslangValidator", "--stdin", "-S", "frag"], input=source, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


@pytest.fixture
def evaluate(renderer):
    """Runs an expression in `x`, a vec4, over rows of inputs."""

    def evaluate(library, expression, inputs, values):
        gpu = renderer.gpu
        main = f"""uniform sampler2D given; out vec4 result;
            void main() {{ vec4 x = texelFetch(given, ivec2(gl_FragCoord.xy), 0); result = vec4({expression}); }}"""
        program = gpu.context.program(assembled("common/fullscreen.vert"), assembled(library) + main)
        padded = np.zeros((1, len(inputs), 4), np.float32)
        padded[0, :, : inputs.shape[1]] = inputs
        given, target = gpu.new_texture(padded), gpu.new_target((len(inputs), 1), ((4, "f4"),))
        for unit, (name, value) in enumerate(
            item for item in (values | {"given": given}).items() if item[0] in program
        ):
            if hasattr(value, "use"):
                value.use(unit)
            program[name].value = unit if hasattr(value, "use") else value
        target.framebuffer.use()
        triangle = gpu.context.vertex_array(program, [])
        triangle.render(vertices=3)
        results = np.frombuffer(target.texture.read(), np.float32).reshape(-1, 4)
        for each in (triangle, target, given, program):
            gpu.discard(each)
        return results

    return evaluate


@pytest.mark.parametrize("bands", [Bands(), Bands(count=8, gain=2), Bands(count=2, offset=0, edges=(0.1, 1.2))])
def test_bands_agree(evaluate, bands):
    diffuse = np.random.default_rng(0).uniform(-1, 1, (500, 1))
    values = setting_values(Project.model_validate({"light": {"bands": bands}}))
    shifts = evaluate("lib/bands.glsl", "toneShift(bandLevel(x.x))", diffuse, values)
    np.testing.assert_allclose(shifts[:, 0], tone_shift(band_level(diffuse[:, 0], bands)), atol=1e-5)


@pytest.mark.parametrize("loop", [0, 0.7, 12])
def test_clocks_agree(evaluate, loop):
    rates = np.append(np.random.default_rng(0).uniform(0, 5, 99), 0)
    fitted = evaluate("lib/clock.glsl", "fitted(x.x)", rates[:, None], {"time_loop": loop})
    np.testing.assert_allclose(fitted[:, 0], [Clock(0, loop).fitted(rate) for rate in rates], rtol=1e-5)


@pytest.mark.parametrize("strength", [0, 0.6, 1])
def test_palette_matching_agrees(evaluate, renderer, valley, strength):
    colouring, random = colouring_of(valley, Cache()), np.random.default_rng(0)
    palette, table = colouring.palette, colouring.table / 255
    ramp, column, share = random.integers(0, len(table), 2000), random.integers(0, 12, 2000), random.random((2000, 1))
    colours = np.concatenate([palette / 255, table[ramp, column] * share + table[ramp, column + 1] * (1 - share)])
    codes, thresholds = to_bytes(colours), random.random(len(colours))
    textures = {
        "palette": renderer.gpu.new_texture(palette[None]),
        "palette_candidates": renderer.gpu.new_volume(candidate_lookup(palette, 4.4)),
    }
    expression, values = f"ditheredColour(x.rgb, x.a, {strength:.1f}), 1", textures | {"look_pixel_chroma_weight": 4.4}
    found = np.rint(evaluate("lib/palette.glsl", expression, np.column_stack([codes / 255, thresholds]), values) * 255)
    agree = (found[:, :3] == PaletteDither(codes, palette, 4.4).colours(codes, thresholds, strength)).all(1)
    assert agree[: len(palette)].all()
    assert agree.mean() > 0.98


def test_the_grades_agree(evaluate):
    colours = np.random.default_rng(0).random((500, 3))
    graded = evaluate("lib/grade.glsl", "groundGrade(x.rgb, 1.0), 1", colours, {})[:, :3]
    assert np.abs(graded - ground_grade(colours, 1)).max() < 1 / 255
    assert ground_grade(np.full(3, 0.5), 1) == pytest.approx([0.62] * 3)
