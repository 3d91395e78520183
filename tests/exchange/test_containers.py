import subprocess

import numpy as np
import pytest
from PIL import Image, ImageSequence

from systems import needs_program
from tonewright.exchange.exports.animation.containers import Reel, write_apng, write_gif
from tonewright.exchange.exports.indexing import SharedPalette
from tonewright.projects.edits import with_value
from tonewright.render.camera import Shot

WRITERS = {".gif": write_gif, ".apng": write_apng}


def written(path, pictures, is_indexed=True):
    palette = SharedPalette(pictures[0].mode == "RGBA")
    for picture in pictures:
        palette.count(picture)
    palette.settle()
    with path.open("wb") as file:
        frames = map(palette.indexed, pictures) if is_indexed else pictures
        WRITERS[path.suffix](file, Reel(frames, len(pictures), pictures[0].size, 20))
    return path


def shown(picture):
    pixels = np.asarray(picture.convert("RGBA"))
    return pixels * (pixels[..., 3:] > 0)


@pytest.mark.parametrize("suffix", WRITERS)
@pytest.mark.parametrize("is_transparent", [False, True])
@pytest.mark.parametrize("colours", [1, 2, 4, 63, 64, 255, 256, 600])
def test_patches_add_up_to_every_frame(tmp_path, suffix, is_transparent, colours):
    colours = min(colours, 256) if suffix == ".gif" else colours
    chance = np.random.default_rng(colours)
    table = np.array([(code % 256, code // 256 * 90, code * 7 % 256, 255) for code in range(colours)], np.uint8)
    table[0] *= not is_transparent
    indices, pictures = np.arange(30 * 40).reshape(30, 40) % colours, []
    for _ in range(14):
        pictures.append(Image.fromarray(table[indices][..., : 3 + is_transparent]))
        (top, bottom), (left, right) = np.sort(chance.integers(0, 41, (2, 2)))
        part = indices[top:bottom, left:right]
        new = chance.choice([0, 1]) * chance.integers(0, colours, part.shape)
        part[...] = np.where(chance.random(part.shape) < chance.choice([0, 0.1, 1]), new, part)
    pictures.append(Image.fromarray(table[(np.arange(1200).reshape(30, 40) + 1) % colours][..., : 3 + is_transparent]))
    with Image.open(written(tmp_path / f"a{suffix}", pictures, colours <= 256)) as reel:
        frames = [shown(frame) for frame in ImageSequence.Iterator(reel)]
    assert np.array_equal(frames, [shown(each) for each in pictures])


@pytest.mark.parametrize(
    ("example", "suffix", "most"), [("valley", ".gif", 1.02), ("frontier", ".gif", 1.02), ("valley", ".apng", 1.15)]
)
@needs_program("gifsicle")
@pytest.mark.sampled(3)
def test_a_loop_is_about_as_small_as_gifsicle_makes_it(tmp_path, renderer, request, example, suffix, most):
    project = with_value(request.getfixturevalue(example), "time.loop", 4)
    pictures = [renderer.image(project, Shot((320, 180), index / 20, 1)) for index in range(16)]
    smallest = subprocess.run(
        ["gifsicle", "-O3", written(tmp_path / "a.gif", pictures)], capture_output=True, check=True
    ).stdout
    assert written(tmp_path / f"a{suffix}", pictures).stat().st_size < most * len(smallest)
