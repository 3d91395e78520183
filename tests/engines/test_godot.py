"""The exported shaders, run in the real Godot 3."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from scipy.ndimage import gaussian_filter

import tonewright
from tonewright.exchange.engines.godot import LARGEST_DOT, godot_files

SIZES = [(640, 360), (571, 803)]
PRINT = {"look.kind": "print"}
FOUR_COLOURS = ["#10280f", "#33622f", "#8aa614", "#d8e6a0"]
MANY_COLOURS = ["#" + colour.tobytes().hex() for colour in np.random.default_rng(1).integers(0, 256, (256, 3), "u1")]


def photograph(size):
    """Soft colours, hard edges, detail and sensor noise, from black to white."""
    random, shape = np.random.default_rng(0), size[::-1]

    def clouds(radius, channels):
        field = gaussian_filter(random.normal(size=(*shape, channels)), (radius, radius, 0))
        return field / field.std()

    light = 0.2 * clouds(30, 1) + 0.2 * (clouds(14, 1) > 0.6) + 0.04 * clouds(2, 1)
    colours = 0.45 + light + 0.1 * clouds(20, 3) + 0.01 * clouds(0, 3)
    return Image.fromarray(np.rint(colours.clip(0, 1) * 255).astype(np.uint8))


@pytest.fixture
def godot(tmp_path):
    def draw(project, picture, in_viewport=True, **uniforms):
        (tmp_path / "look.shader").write_bytes(godot_files(project)[f"{project.look.kind}.shader"])
        (tmp_path / "project.godot").write_text("config_version=4\n")
        job = {"in_viewport": in_viewport, "uniforms": {name: str(value) for name, value in uniforms.items()}}
        (tmp_path / "job.json").write_text(json.dumps(job))
        picture.save(tmp_path / "picture.png")
        shutil.copy(Path(__file__).with_name("capture.gd"), tmp_path)
        command = ["godot3", "--video-driver", "GLES3", "--audio-driver", "Dummy", "--resolution", "64x64"]
        environment = os.environ | {"LANG": "en_US.UTF-8"}  # Godot reports the C locale as an error
        result = subprocess.run(
            [*command, "--script", "capture.gd"],
            cwd=tmp_path,
            env=environment,
            capture_output=True,
            text=True,
            timeout=90,
        )
        assert result.returncode == 0 and "ERROR" not in result.stderr, result.stderr[-3000:]
        return np.asarray(Image.open(tmp_path / "drawn.png").convert("RGB"))

    return draw


def share_alike(drawn, wanted):
    share = (drawn == np.asarray(wanted)).all(-1).mean()
    print(f"{share:.3%} alike")
    return share


@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.parametrize(
    ("settings", "scale"),
    [
        pytest.param({}, 1, id="pixel"),
        pytest.param({}, 3, id="pixel at scale 3"),
        pytest.param({"look.pixel.palette": FOUR_COLOURS, "look.pixel.pattern": "lines"}, 1, id="4 colours"),
        pytest.param({"look.pixel.palette": MANY_COLOURS, "look.pixel.pattern": "noise"}, 2, id="256 colours"),
        pytest.param(PRINT, 1, id="print"),
        pytest.param(
            PRINT
            | {"look.print.wear": 0.6, "look.print.square": True, "look.print.dot": "disc", "look.print.cells": 64}
            | {"look.print.focus": -0.2, "look.print.contrast": 1.3, "look.print.ramp": FOUR_COLOURS},
            2,
            id="worn print",
        ),
    ],
)
def test_the_shader_matches_stylize(godot, settings, scale, size):
    project, picture = tonewright.load("valley", settings), photograph(size)
    assert share_alike(godot(project, picture, texel_scale=scale), tonewright.stylize(picture, project, scale)) >= 0.99


@pytest.mark.parametrize("look", ["pixel", "print"])
def test_a_texture_stored_top_row_first_matches_too(godot, look):
    """As Godot 4 stores its viewports. At 320 rows a dot is two and a half pixels, which must round alike."""
    project, picture = tonewright.load("valley", {"look.kind": look}), photograph((401, 320))
    assert share_alike(godot(project, picture, in_viewport=False), tonewright.stylize(picture, project)) >= 0.99


def test_the_grid_offset_pins_the_dither_to_the_world(godot):
    project, world = tonewright.load("valley"), photograph((220, 160))
    before, panned = godot(project, world.crop((0, 0, 200, 150))), world.crop((5, 3, 205, 153))
    assert np.array_equal(godot(project, panned, grid_offset="Vector2(5, 3)")[:-3, :-5], before[3:, 5:])
    assert not np.array_equal(godot(project, panned)[:-3, :-5], before[3:, 5:])


def test_uniforms_stand_for_their_settings(godot):
    picture, pixel, printed = photograph((320, 240)), tonewright.load("valley"), tonewright.load("valley", PRINT)
    wanted = tonewright.stylize(picture, tonewright.change(pixel, {"look.pixel.dither": 1}))
    assert share_alike(godot(pixel, picture, dither_strength=1.0), wanted) >= 0.99
    wanted = tonewright.stylize(picture, tonewright.change(printed, {"look.print.cells": 30, "look.print.grain": 0.4}))
    assert share_alike(godot(printed, picture, dots=30.0, grain=0.4), wanted) >= 0.99


@pytest.mark.parametrize(("side", "least"), [(LARGEST_DOT, 0.99), (2 * LARGEST_DOT - 3, 0.9)])
def test_large_dots_keep_their_shape(godot, side, least):
    project = tonewright.load("valley", PRINT | {"look.print.cells": 16, "look.print.blur": 0})
    picture = photograph((16 * side, 16 * side))
    assert share_alike(godot(project, picture), tonewright.stylize(picture, project)) >= least
