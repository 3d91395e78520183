import runpy
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import tonewright
from systems import IS_WINDOWS, WITH_DISPLAY, WITHOUT_GL, not_on_windows
from tonewright.projects import advice
from tonewright.projects.files import read_project

GL_ADVICE = "newest graphics driver" if IS_WINDOWS else "libgl1-mesa-dri"


def assert_refused(result, *words):
    assert result.returncode in (1, 2)
    assert "Traceback" not in result.stderr
    assert all(word in result.stderr for word in words), result.stderr


def test_render_needs_no_display_and_repeats_its_bytes(run, draw, tmp_path):
    options = ("--size", "300x200", "--scale", 2, "--time", 1.5, "--pan", "-3,5", "--set", "theme.preset=Winter")
    for name in ("a.png", "b.png"):
        assert run("render", "valley", "-o", name, *options).returncode == 0
    assert (tmp_path / "a.png").read_bytes() == (tmp_path / "b.png").read_bytes()
    expected = draw({"theme.preset": "winter"}, (300, 200), 2, time=1.5, pan=(-3, 5))
    assert np.array_equal(Image.open(tmp_path / "a.png"), expected)


def test_new_saves_a_copy_with_changes(run, tmp_path):
    assert (
        run("new", "valley", "-o", "my valley.tonewright", "--set", "seed=12", "--set", "camera.snap=false").returncode
        == 0
    )
    project = read_project(tmp_path / "my valley.tonewright")
    assert (project.seed, project.camera.snap) == (12, False)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("cut.tonewright",), ("cut.tonewright", "truncated")),
        (("future.tonewright",), ("future.tonewright", "format 99")),
        (("valey",), ("valey", "valley")),
        (("valley", "--set", "light.huor=3"), ("light.huor", "light.hour")),
        (("valley", "--set", "terrain.cells=5000"), ("terrain.cells", "1024")),
        (("valley", "--set", "light.hour=NaN"), ("light.hour", "NaN")),
        (("valley", "--size", "99999x5"), ("size", "16384")),
        (("valley", "--size", "big"), ("--size", "1280x720")),
        (("valley", "--size", "9x9", "-o", "nowhere/out.png"), (str(Path("nowhere/out.png")), "does not exist")),
        (("valley", "-o", "out.doc"), ("out.doc", ".png")),
    ],
)
@pytest.mark.sampled(3)
def test_bad_input_gets_one_message_and_loses_nothing(run, tmp_path, arguments, words):
    files = {"cut.tonewright": '{"format": 1, "se', "future.tonewright": '{"format": 99}', "out.png": "older"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    result = run("render", "-o", "out.png", *arguments)
    assert_refused(result, *words)
    assert len(result.stderr.splitlines()) == 1
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


def test_a_mistyped_command_gets_a_suggestion(run):
    assert_refused(run("rendr", "valley"), "did you mean render")


def test_without_gl_rendering_says_what_to_install(run, tmp_path):
    assert_refused(
        run("render", "valley", "-o", "a.png", "--renderer", "gl", **WITHOUT_GL),
        "OpenGL",
        GL_ADVICE,
    )
    assert not list(tmp_path.iterdir())


@not_on_windows("Windows always has a display")
def test_without_a_display_the_editor_says_so(run):
    assert_refused(run(), "no display", "tonewright render")
    assert_refused(run("valley", DISPLAY="not-a-display"), "cannot open the display")


def test_doctor_reports_the_driver_or_what_is_missing(run):
    healthy = run("doctor", **WITH_DISPLAY)
    assert healthy.returncode == 0
    assert "NO " not in healthy.stdout
    assert all(word in healthy.stdout for word in ("moderngl", "OpenGL", "window"))
    broken = run("doctor", **WITHOUT_GL)
    assert broken.returncode == 1
    assert GL_ADVICE in broken.stdout
    assert ("no display" in broken.stdout, "Debian" in broken.stdout) == (not IS_WINDOWS,) * 2


@pytest.mark.parametrize(("system", "word"), [("win32", "Windows 10"), ("darwin", "macOS"), ("linux", "libxcb")])
def test_advice_is_for_the_system_that_it_is_given_on(monkeypatch, system, word):
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", system)
        words = " ".join(runpy.run_path(advice.__file__)["ADVICE"])
    assert word in words and ("Debian" in words) == (system == "linux")


def test_presets_go_out_and_come_back(run, tmp_path):
    assert (
        run("export", "valley", "preset", "--preset", "ember", "--set", "seed=4", "-o", "a.preset.json").returncode == 0
    )
    assert (
        run("new", "valley", "--preset", "a.preset.json", "--set", "light.hour=9", "-o", "a.tonewright").returncode == 0
    )
    project = tonewright.load(tmp_path / "a.tonewright")
    assert (project.seed, project.theme.preset, project.light.hour) == (4, "Ember", 9)


def test_an_exported_picture_redraws_itself(run, tmp_path):
    assert (
        run("render", "valley", "--preset", "poster", "--time", "9", "--size", "200x120", "-o", "a.png").returncode == 0
    )
    assert run("render", "a.png", "--size", "200x120", "-o", "b.png").returncode == 0
    assert (tmp_path / "a.png").read_bytes() == (tmp_path / "b.png").read_bytes()


def test_new_replaces_a_project_only_when_forced(run, tmp_path):
    (tmp_path / "a.tonewright").write_text("mine")
    refused = run("new", "valley", "-o", "a.tonewright")
    assert refused.returncode == 1 and "--force" in refused.stderr
    assert (tmp_path / "a.tonewright").read_text() == "mine"
    assert run("new", "valley", "-o", "a.tonewright", "--force").returncode == 0
    assert (tmp_path / "a.tonewright").read_text() != "mine"
