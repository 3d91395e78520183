import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import tonewright
from tonewright.exchange.picture import read_rgba

PLAIN = tonewright.load("valley", {"look.kind": "plain"})


@pytest.mark.parametrize(
    ("orientation", "turn"),
    [(2, np.fliplr), (3, lambda a: a[::-1, ::-1]), (6, lambda a: np.rot90(a, -1)), (8, np.rot90)],
)
def test_a_picture_comes_out_upright(tmp_path, orientation, turn):
    stored, exif = np.random.default_rng(0).integers(0, 255, (4, 6, 3), np.uint8), Image.Exif()
    exif[0x0112] = orientation
    Image.fromarray(stored).save(tmp_path / "a.png", exif=exif)
    assert np.array_equal(tonewright.stylize(tmp_path / "a.png", PLAIN), turn(stored))


def test_sixteen_bits_are_scaled_and_alpha_is_kept(tmp_path):
    Image.fromarray(np.array([[0, 257 * 100, 65535]], np.uint16)).save(tmp_path / "deep.png")
    assert read_rgba(tmp_path / "deep.png")[0, :, 0].tolist() == [0, 100, 255]
    assert (
        tonewright.stylize(Image.new("RGBA", (5, 3), (9, 9, 9, 77)), tonewright.load("moor"), 2).getpixel((2, 1))[3]
        == 77
    )


def test_damaged_and_oversized_pictures_are_refused(run, tmp_path):
    Image.new("1", (16385, 1)).save(tmp_path / "wide.png")
    Image.effect_noise((99, 99), 50).save(tmp_path / "cut.png")
    (tmp_path / "cut.png").write_bytes((tmp_path / "cut.png").read_bytes()[:3000])
    for name, cause in (("wide.png", "over 16384"), ("cut.png", "truncated")):
        result = run("stylize", name, "-o", "out.png")
        assert result.returncode == 1 and name in result.stderr and cause in result.stderr
    assert not (tmp_path / "out.png").exists()


def test_stylize_measure_and_match_from_the_command_line(run, tmp_path):
    Image.linear_gradient("L").resize((1024, 1024)).save(tmp_path / "ramp.png")
    assert (
        run("stylize", "ramp.png", "--project", "moor", "--set", "look.print.blur=0", "-o", "print.png").returncode == 0
    )
    found = json.loads(run("measure", "print.png", "--json").stdout)
    assert found["period"] == pytest.approx(8, abs=0.02) and found["dot"] == "diamond"
    said = run("match", "valley", "print.png", "--size", "256x256", "-o", "a.tonewright").stdout
    assert float(said.partition("% from print.png")[0]) < 4
    assert tonewright.load(tmp_path / "a.tonewright").look.kind == "print"


@pytest.mark.long
def test_every_sample_picture_works(samples):
    for path in Path(samples, "images").iterdir():
        for project in (tonewright.load("valley"), tonewright.load("moor")):
            assert tonewright.stylize(path, project, 2).size == tuple(
                tonewright.measure(path)[key] for key in ("width", "height")
            )
