import json
import re

import numpy as np
import pytest
from PIL import Image, ImageGrab

from assets import hill, tiff_of, written
from model_files import draco_gltf, rigged_fbx
from tonewright.projects.files import example_names


def pixels(path):
    return np.asarray(Image.open(path).convert("RGBA"))


def files_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def test_it_is_small_and_complete(download):
    assert download.archive.stat().st_size <= 150_000_000
    assert {path.stem for path in (download.folder / "examples").iterdir()} == set(example_names())
    assert "Installing" in (download.folder / "manual/index.html").read_text("utf-8")
    assert Image.open(download.folder / "manual/images/editor.png").width > 500
    for part, words in {
        "pyside6_essentials": "GNU LESSER GENERAL PUBLIC LICENSE",
        "font-source-sans-pro": "SIL OPEN FONT LICENSE",
        "qtawesome": "Apache License",
        "python": "PYTHON SOFTWARE FOUNDATION LICENSE",
        "numpy": "OpenBLAS",
        "tonewright": "Permission is hereby granted",
    }.items():
        assert any(words.encode() in path.read_bytes() for path in (download.folder / "licences" / part).iterdir())


def test_doctor_finds_nothing_missing(command):
    lines = command("doctor").splitlines()
    assert [line for line in lines if line.startswith("NO")] == []
    assert any(re.match(r"ok +Editor .*OpenGL", line) for line in lines)


def test_a_mistake_is_explained(download, tmp_path):
    for arguments, words in (
        (["render", "valley"], "--output"),
        (["render", "lost.tonewright", "-o", "a.png"], "lost"),
    ):
        result = download.run(tmp_path, *arguments)
        assert result.returncode and words in result.stderr and "Traceback" not in result.stderr


@pytest.mark.parametrize(
    "arguments",
    [
        ("render", "village", "--size", "320x180"),  # the built-in kits
        ("render", "moor", "--size", "320x180"),  # scipy and lettering
        ("compare", "frontier", "--size", "160x90", "--renderer", "flat", "--vary", "seed=1,2"),
    ],
    ids=lambda arguments: arguments[1],
)
def test_it_draws_what_the_source_draws(command, run, tmp_path, arguments):
    command(*arguments, "-o", "download.png")
    assert run(*arguments, "-o", "source.png").returncode == 0
    top = 20 * (arguments[0] == "compare")  # Pillow spaces its labels otherwise where the system has FriBiDi
    assert np.array_equal(pixels(tmp_path / "download.png")[top:], pixels(tmp_path / "source.png")[top:])


def test_an_fbx_and_a_draco_file_become_sheets(command, tmp_path):
    written(tmp_path / "rigged.fbx", rigged_fbx())
    written(tmp_path / "packed.glb", draco_gltf().binary())
    command("import", "empty", "rigged.fbx", "packed.glb", "-o", "both.tonewright")
    for subject in ("rigged", "packed"):
        options = "--subject", subject, "--directions", 4, "--frame-size", 32, "--also", "aseprite,gifs"
        command("export", "both.tonewright", "sheet", "-o", f"{subject}.png", *options)
        assert 0.05 < (pixels(tmp_path / f"{subject}.png")[..., 3] > 0).mean() < 0.95


def test_an_fbx_is_decoded_with_no_console_too(download, tmp_path):
    """The decoder is a second copy of the program, which then has no standard streams but those it is handed."""
    model = written(tmp_path / "rigged.fbx", rigged_fbx())
    with download.started(tmp_path, "import", "empty", model, "-o", tmp_path / "a.tonewright") as process:
        assert process.wait(180) == 0
    assert '"rigged.fbx"' in (tmp_path / "a.tonewright").read_text("utf-8")


@pytest.mark.parametrize("kind", ["kit", "godot"])
def test_it_exports_what_the_source_exports(command, run, tmp_path, kind):
    for folder in ("download", "source"):
        (tmp_path / folder).mkdir()
    command("export", "crypt", kind, "-o", "download/game")
    assert run("export", "crypt", kind, "-o", "source/game").returncode == 0
    names = files_in(tmp_path / "source")
    assert files_in(tmp_path / "download") == names
    shaders = [name for name in names if name.suffix in (".gdshader", ".gd", ".js")]
    assert shaders
    for name in shaders:
        assert (tmp_path / "download" / name).read_text("utf-8") == (tmp_path / "source" / name).read_text("utf-8")


def test_every_tiff_codec_is_there(command, tmp_path):
    grey = (hill(32) * 255).astype("u1")
    codecs = "lzw", "deflate", "packbits", "jpeg", "jpeg2000", "jpegxl", "jpegxr", "lerc", "lzma", "png", "webp", "zstd"
    for codec in codecs:  # a big-endian BigTIFF is never left to Pillow
        content = tiff_of(np.dstack([grey] * 3), compression=codec, bigtiff=True, byteorder=">")
        written(tmp_path / f"{codec}.tif", content)
    command("import", "empty", *(f"{codec}.tif" for codec in codecs), "--as", "sprite", "-o", "all.tonewright")
    project = (tmp_path / "all.tonewright").read_text("utf-8")
    assert [codec for codec in codecs if f'"{codec}.tif"' not in project] == []


def test_it_measures_and_matches(command, download, run, tmp_path):
    """These load the most of scipy."""
    assert run("render", "moor", "--size", "480x270", "-o", "print.png").returncode == 0
    assert json.loads(command("measure", "print.png", "--json")).keys() == (
        json.loads(run("measure", "print.png", "--json").stdout).keys()
    )
    command("match", "moor", "print.png", "--size", "480x270", "-o", "matched.tonewright")
    assert (tmp_path / "matched.tonewright").exists()


def picture_of(download, window):
    place = dict(line.split("=") for line in download.xdotool("getwindowgeometry", "--shell", window).splitlines())
    x, y, width, height = (int(place[name]) for name in ("X", "Y", "WIDTH", "HEIGHT"))
    return ImageGrab.grab((x, y, x + width, y + height))


def shows_colour(download, window, file):
    """The interface is grey, so colour in the middle of the window is a drawn picture."""
    (picture := picture_of(download, window)).save(file)
    middle = np.asarray(picture)[picture.height // 4 : -picture.height // 4, picture.width // 3 : -picture.width // 3]
    return (np.ptp(middle, axis=2) > 30).mean() > 0.25


def shows_histogram(download, window, file):
    """It is the last thing to be drawn, and pyqtgraph draws it."""
    (picture := picture_of(download, window)).save(file)
    return np.asarray(picture.convert("L"))[-90:-45, -300:-30].std() > 10


def test_a_double_click_opens_the_start_page(download, tmp_path):
    with download.window(tmp_path, "Tonewright$") as (_, window):
        download.eventually(lambda: shows_colour(download, window, tmp_path / "start.png"))


def test_a_dropped_project_opens(download, tmp_path):
    project = written(tmp_path / "my game.tonewright", (download.folder / "examples/village.tonewright").read_bytes())
    with download.window(tmp_path, "my game", project) as (_, window):
        download.eventually(lambda: shows_colour(download, window, tmp_path / "editor.png"))
        download.eventually(lambda: shows_histogram(download, window, tmp_path / "editor.png"))


def test_with_no_console_a_damaged_project_is_explained_in_a_box(download, tmp_path):
    project = written(tmp_path / "bad.tonewright", "{")
    flags = ["--no-console"] if download.system == "linux" else []
    with download.window(tmp_path, "^Tonewright$", *flags, project) as (process, window):
        download.eventually(lambda: len(picture_of(download, window).getcolors(2**16)) > 20)
        picture_of(download, window).save(tmp_path / "box.png")
        download.xdotool("windowfocus", "--sync", window, "key", "Return")
        assert process.wait(60) == 1
