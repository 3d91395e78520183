"""Pixel art keeps its colours when it is the source, at any size."""

import numpy as np
import pytest
from PIL import Image

import tonewright

PLAIN = tonewright.load("stage", {"look.kind": "plain", "terrain.cells": 16})
RANDOM = np.random.default_rng(0)
ART = RANDOM.integers(0, 256, (12, 3), np.uint8)[RANDOM.integers(0, 12, (180, 320))]
PHOTO = RANDOM.integers(0, 256, ART.shape, np.uint8)


def enlarged(pixels, zoom):
    return pixels.repeat(zoom, 0).repeat(zoom, 1)


def colours(pixels):
    return {colour for _, colour in Image.fromarray(np.asarray(pixels)).getcolors(2**24)}


def with_source(tmp_path, pixels, project=PLAIN):
    Image.fromarray(pixels).save(tmp_path / "source.png")
    return tonewright.import_file(project, tmp_path / "source.png", "source")


@pytest.fixture
def flat():
    with tonewright.Renderer("flat") as renderer:
        yield renderer


@pytest.mark.parametrize("zoom", [2, 3, 4, 5])
@pytest.mark.parametrize("pixels", [ART, PHOTO], ids=["art", "photo"])
def test_a_whole_zoom_repeats_every_pixel_in_a_render_and_an_export(flat, tmp_path, pixels, zoom):
    project = tonewright.change(with_source(tmp_path, pixels), {"output": {"width": 320 * zoom, "height": 180 * zoom}})
    assert np.array_equal(flat.render(project), enlarged(pixels, zoom))
    tonewright.export(project, "picture", tmp_path / "out.png", renderer=flat)
    assert np.array_equal(Image.open(tmp_path / "out.png"), enlarged(pixels, zoom))


@pytest.mark.parametrize("zoom", [1, 2, 3])
def test_enlarged_art_comes_back_at_any_whole_zoom(flat, tmp_path, zoom):
    project = with_source(tmp_path, enlarged(ART, 4))
    assert np.array_equal(flat.render(project, (320 * zoom, 180 * zoom)), enlarged(ART, zoom))


@pytest.mark.parametrize(("size", "scale"), [((903, 508), None), ((640, 360), 3), ((427, 240), 1), ((640, 360), 8)])
def test_art_gains_no_colour_at_other_sizes(flat, tmp_path, size, scale):
    assert colours(flat.render(with_source(tmp_path, ART), size, scale=scale)) == colours(ART)


def test_art_on_the_palette_keeps_its_pixels_in_the_pixel_look(flat, tmp_path):
    palette = ["#" + bytes(colour).hex() for colour in colours(ART)]
    project = tonewright.change(with_source(tmp_path, ART), {"look.kind": "pixel", "look.pixel.palette": palette})
    assert np.array_equal(flat.render(project, (1280, 720)), enlarged(ART, 4))


@pytest.mark.parametrize("scale", [2, 3, 4, 7])
def test_stylize_gives_enlarged_art_back_even_if_it_was_cut_short(scale):
    for pixels in (enlarged(PHOTO[:20, :30], scale), enlarged(ART[:20, :30], scale)[:-1, :-1]):
        assert np.array_equal(tonewright.stylize(Image.fromarray(pixels), PLAIN, scale), pixels)
    assert colours(tonewright.stylize(Image.fromarray(ART), PLAIN, scale)) == colours(ART)


def test_a_photograph_is_still_averaged_and_a_coarse_resolution_still_applies(flat, tmp_path):
    for photo in (PHOTO, PHOTO[..., :1].repeat(3, 2)):
        means = enlarged(np.asarray(Image.fromarray(photo).reduce(2)), 2)
        assert np.array_equal(tonewright.stylize(Image.fromarray(photo), PLAIN, 2), means)
    coarse = tonewright.change(with_source(tmp_path, ART), {"look.plain.rows": 90})
    frame = np.asarray(flat.render(coarse, (640, 360)))
    assert np.array_equal(frame, enlarged(frame[::4, ::4], 4))
