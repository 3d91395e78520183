import numpy as np
import pytest
from PIL import Image

from tonewright import Project
from tonewright.exchange.linking import Linker
from tonewright.exchange.opening import open_project, project_file
from tonewright.exchange.saving import save_picture
from tonewright.exchange.sprite import read_sprite
from tonewright.projects.edits import with_values
from tonewright.projects.errors import TonewrightError

NOISE = Image.fromarray(np.random.default_rng(0).integers(0, 256, (9, 14, 3), np.uint8))


@pytest.mark.parametrize("name", ["a.png", "A.PNG", "a.webp", "a.bmp"])
def test_pictures_are_saved_without_loss(tmp_path, name):
    save_picture(NOISE, tmp_path / name, Project(), Linker())
    assert Image.open(tmp_path / name).convert("RGB").tobytes() == NOISE.tobytes()


def test_an_exported_png_opens_as_its_project_but_is_never_saved_over(tmp_path, valley):
    project = with_values(valley, {"seed": 5, ("themes", "Höst <b>"): {"snow": 0.5}})
    save_picture(NOISE, tmp_path / "a.png", project, Linker())
    assert open_project(tmp_path / "a.png") == project
    assert project_file(tmp_path / "a.png") is None


def test_other_pictures_are_refused_by_name(tmp_path):
    NOISE.save(tmp_path / "photo.png")
    (tmp_path / "cut.png").write_bytes((tmp_path / "photo.png").read_bytes()[:20])
    for name, cause in (
        ("photo.png", "holds no settings"),
        ("cut.png", "cannot read"),
        ("gone.png", "(No such file|not found)"),
    ):
        with pytest.raises(TonewrightError, match=f"{name}.*{cause}"):
            open_project(tmp_path / name)


def test_a_drawing_becomes_an_index_sprite(tmp_path):
    pixels = np.zeros((6, 6, 4), np.uint8)
    pixels[1:5, 2:4] = [[(10, 60 + 40 * row, 10, 255)] for row in range(4)]
    Image.fromarray(pixels).save(tmp_path / "bush.png")
    assert read_sprite(tmp_path / "bush.png", "bush") == (("00", "11", "22", "33"),)
    Image.new("RGBA", (200, 5)).save(tmp_path / "wide.png")
    with pytest.raises(TonewrightError, match=r"wide\.png.*over 96"):
        read_sprite(tmp_path / "wide.png", "bush")
