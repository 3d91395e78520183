"""Formulas that exist in both GLSL and numpy give the same answers."""

import numpy as np
import pytest

from tonewright.projects.settings.light import MAX_BANDS, Bands
from tonewright.render.gl.textures import Target, uploaded
from tonewright.render.layers.texels import Table
from tonewright.shaders.assembly import assembled
from tonewright.world.cache import Cache
from tonewright.world.clock import Clock
from tonewright.world.colour.bands import band_edges, band_level, tone_shift
from tonewright.world.colour.palette import candidate_lookup
from tonewright.world.colour.palette_dither import PaletteDither
from tonewright.world.colour.spaces import ground_grade, to_bytes, to_linear
from tonewright.world.colour.swatches import LIGHT_CELLS, TINT_CELLS, swatch_at
from tonewright.world.scene.colours import colouring_of


@pytest.fixture
def evaluate(renderer):
    """Runs an expression in `x`, a vec4, over rows of inputs. Each of `tables` is a sampler of that name."""

    def evaluate(library, expression, inputs, **tables):
        gpu = renderer.gpu
        padded = np.zeros((1, len(inputs), 4), np.float32)
        padded[0, :, : inputs.shape[1]] = inputs
        tables["given"] = padded
        samplers = "".join(f"uniform sampler{table.ndim - 1}D {name};" for name, table in tables.items())
        main = f"""{samplers} out vec4 result;
            void main() {{ vec4 x = texelFetch(given, ivec2(gl_FragCoord.xy), 0); result = vec4({expression}); }}"""
        program = gpu.context.program(assembled("common/fullscreen.vert"), assembled(library) + main)
        textures = [uploaded(gpu.context, Table(table, kind=f"{table.ndim - 1}d")) for table in tables.values()]
        target = Target(gpu.context, (len(inputs), 1), ((4, "f4"),))
        for unit, (name, texture) in enumerate(zip(tables, textures, strict=True)):
            texture.use(unit)
            program[name].value = unit
        target.framebuffer.use()
        triangle = gpu.context.vertex_array(program, [])
        triangle.render(vertices=3)
        return np.frombuffer(target.texture.read(), np.float32).reshape(-1, 4)

    return evaluate


@pytest.mark.parametrize("bands", [Bands(), Bands(count=8, gain=2), Bands(count=2, offset=0, edges=(0.1, 1.2))])
def test_bands_agree(evaluate, bands):
    diffuse = np.random.default_rng(0).uniform(-1, 1, (500, 1))
    edges = np.append(band_edges(bands), [1e9] * MAX_BANDS)[:MAX_BANDS].reshape(2, 4)
    vectors = ", ".join(f"vec4{tuple(row)}" for row in edges.tolist())
    struct = f"Bands({bands.count}, {bands.gain}, {bands.offset}, {bands.softness}, {vectors})"
    shifts = evaluate("lib/bands.glsl", f"toneShift(bandLevel({struct}, x.x))", diffuse)
    np.testing.assert_allclose(shifts[:, 0], tone_shift(band_level(diffuse[:, 0], bands)), atol=1e-5)


@pytest.mark.parametrize("loop", [0, 0.7, 12])
def test_clocks_agree(evaluate, loop):
    rates = np.append(np.random.default_rng(0).uniform(0, 5, 99), 0)
    fitted = evaluate("lib/clock.glsl", f"fitted(Clock(0, {loop}), x.x)", rates[:, None])
    np.testing.assert_allclose(fitted[:, 0], [Clock(0, loop).fitted(rate) for rate in rates], rtol=1e-5)


@pytest.mark.parametrize("strength", [0, 0.6, 1])
def test_palette_matching_agrees(evaluate, valley, strength):
    colouring, random = colouring_of(valley, Cache()), np.random.default_rng(0)
    palette, table = colouring.palette, colouring.table / 255
    ramp, column, share = random.integers(0, len(table), 2000), random.integers(0, 12, 2000), random.random((2000, 1))
    colours = np.concatenate([palette / 255, table[ramp, column] * share + table[ramp, column + 1] * (1 - share)])
    codes, thresholds = to_bytes(colours), random.random(len(colours))
    tables = {"palette": palette[None], "candidates": candidate_lookup(palette, 4.4)}
    expression = f"ditheredColour(palette, candidates, 4.4, x.rgb, x.a, {strength:.1f}), 1"
    inputs = np.column_stack([codes / 255, thresholds])
    found = np.rint(evaluate("lib/looks/palette.glsl", expression, inputs, **tables) * 255)
    agree = (found[:, :3] == PaletteDither(codes, palette, 4.4).colours(codes, thresholds, strength)).all(1)
    assert agree[: len(palette)].all()
    assert agree.mean() > 0.98


def test_the_grades_agree(evaluate):
    colours = np.random.default_rng(0).random((500, 3))
    graded = evaluate("lib/grade.glsl", "groundGrade(x.rgb, 1.0), 1", colours)[:, :3]
    assert np.abs(graded - ground_grade(colours, 1)).max() < 1 / 255
    assert ground_grade(np.full(3, 0.5), 1) == pytest.approx([0.62] * 3)


def test_swatch_cells_agree(evaluate):
    colours = np.random.default_rng(0).random((2000, 3))
    cells = np.arange(LIGHT_CELLS * TINT_CELLS**2).reshape(LIGHT_CELLS, TINT_CELLS, TINT_CELLS)
    found = evaluate("lib/swatches.glsl", "swatchCell(toOklab(x.rgb)), 0, 0", to_linear(colours))
    assert (found[:, 0] + found[:, 1] * TINT_CELLS**2 == swatch_at(cells, colours)).mean() > 0.998
