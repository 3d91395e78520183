import io
import re

import numpy as np
import pytest
from PIL import Image

import tonewright
from tonewright.exchange.engines.godot import godot_files
from tonewright.exchange.engines.lookup import lookup_png, pixel_palette
from tonewright.shaders.constants import CONSTANTS
from tonewright.world.colour.halftone import grain_table
from tonewright.world.colour.palette_dither import PaletteDither


@pytest.fixture(scope="module")
def look_up(valley):
    table = np.asarray(Image.open(io.BytesIO(lookup_png(tonewright.change(valley, {"look.kind": "print"})))))
    assert table.shape == (1024, 4096, 3)

    def look_up(colours, thresholds):
        red, green, blue = np.rint(colours.T / 255 * 63).astype(int)
        return table[64 * (thresholds * 16).astype(int) + green, 64 * blue + red]

    return look_up


def test_the_lookup_agrees_with_the_dither(look_up, valley):
    random, look = np.random.default_rng(0), valley.look.pixel
    colours, thresholds = random.integers(0, 256, (20000, 3), np.uint8), (random.integers(0, 16, 20000) + 0.5) / 16
    on_the_grid = np.rint(np.rint(colours / 255 * 63) * 255 / 63).astype(np.uint8)
    for given, least in ((on_the_grid, 0.999), (colours, 0.93)):
        wanted = PaletteDither(given, pixel_palette(valley), look.chroma_weight).colours(given, thresholds, look.dither)
        assert (look_up(given, thresholds) == wanted).all(1).mean() > least


def test_the_lookup_leaves_palette_colours_flat(look_up, valley):
    palette = pixel_palette(valley)
    for threshold in (0, 0.5, 0.99):
        assert np.array_equal(look_up(palette, np.full(len(palette), threshold)), palette)


def test_a_changed_constant_reaches_godot(valley, monkeypatch):
    monkeypatch.setitem(CONSTANTS, "LUMA", (0.25, 0.625, 0.125))
    for shader in godot_files(valley).values():
        assert b"LUMA = vec3(0.25, 0.625, 0.125);" in shader


def test_godot_shaders_keep_to_what_both_versions_read(valley):
    shaders = godot_files(valley)
    assert set(shaders) == {"pixel.gdshader", "pixel.shader", "print.gdshader", "print.shader"}
    for shader in shaders.values():
        code = re.sub(r"//.*", "", shader.decode("ascii"))
        assert not re.search(r"[#$]|\b(struct|sampler\w+|hint_\w+|SCREEN_TEXTURE|gl_\w+)\b|^const .*\[", code, re.M)


@pytest.mark.parametrize("name", ["*/ void light() {} /*", '"; $palette #include "x"'])
def test_a_theme_name_never_reaches_godot(valley, name):
    def shaders(name):
        theme = valley.themes["autumn"].model_dump(mode="json")
        return godot_files(tonewright.change(valley, {"themes": {name: theme}, "theme.preset": name}))

    assert shaders(name) == shaders("mine") != godot_files(valley)


def test_the_hashed_grain_is_white():
    grain = grain_table()
    likeness = np.fft.ifft2(np.abs(np.fft.fft2(grain)) ** 2).real.ravel()
    assert abs(grain.mean()) < 1e-6 and np.ptp(grain) > 0.999
    assert np.abs(likeness[1:]).max() < 0.04 * likeness[0]
