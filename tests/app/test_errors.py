"""Whatever the system or a script does, the answer is one of our own messages."""

import os
import subprocess
import sys
from decimal import Decimal

import numpy as np
import pytest
from PIL import Image

import tonewright
from systems import IS_WINDOWS, not_on_windows

# Every place on the command line where a file is named, in one process. Root would enter any folder.
NAMING = """
import os, sys
import tonewright.api, tonewright.exchange.saving, tonewright.exchange.stylizing, tonewright.projects.inputs
from tonewright.cli import main
tonewright.projects.inputs._PIPE_SECONDS = 0
small = "--renderer flat --size 200x100 --set terrain.cells=16"
lines = [
    f"render @ -o a.png {small}", f"render @.tonewright -o a.png {small}", f"render @.png -o a.png {small}",
    f"render @.zip -o a.png {small}", f"render stage -o @.png {small}", f"render stage --preset @ -o a.png {small}",
    f"render stage --set terrain.heightmap=@.png -o a.png {small}", f"compare stage --vary seed=1 -o @.png {small}",
    "stylize @.png -o a.png", "stylize ok.png -o @.png", "measure @.png", f"match stage @ -o a.tonewright {small}",
    *(f"inspect @{suffix}" for suffix in ("", ".png", ".tif", ".json", ".obj", ".gpl", ".tmx", ".raw")),
    "import stage @.png -o a.tonewright", "import stage @.png --as plate -o a.tonewright", "new stage -o @.tonewright",
    *(f"export stage {kind} -o @{suffix} {small} --set time.loop=0.1" for kind, suffix in (
        ("picture", ".png"), ("animation", ".gif"), ("animation", "/"), ("palette", ".gpl"), ("atlas", ".png"),
        ("maps", "/"), ("kit", "/"), ("bundle", ".zip"), ("preset", ".json"), ("gltf", ".glb"),
    )),
]
name = os.fsdecode(bytes.fromhex(sys.argv[1]))
def run(name):
    for line in lines:
        sys.argv = ["tonewright", *line.replace("@", name).split()]
        try:
            main()
        except SystemExit as stop:
            print(stop.code)
if name.startswith("shut") and os.geteuid() == 0:
    run("warm")  # Python's own files may be out of reach afterwards
    os.chmod(".", 0o777)
    os.seteuid(65534)
run(name)
"""
NAMES = {"unenterable": b"shut/in/a", "overlong": b"x" * 300, "not UTF-8": b"h\xf6he", "pipe": b"pipe"}
if IS_WINDOWS:
    NAMES = {"overlong": b"x" * 300, "forbidden sign": b"a|b", "device": b"nul", "absent drive": b"Q:/a"}


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.long
def test_no_name_gives_a_traceback(run, tmp_path, name):
    (tmp_path / "shut").mkdir(0)
    for suffix in ("", ".tonewright", ".png", ".zip", ".tif", ".json", ".obj", ".gpl", ".tmx", ".raw", ".gif", ".glb"):
        if name == "pipe":
            os.mkfifo(tmp_path / f"pipe{suffix}")
    Image.new("RGB", (4, 4)).save(tmp_path / "ok.png")
    result = run(NAMES[name].hex(), program=("-c", NAMING), PYTHONIOENCODING="cp1251:strict")
    (tmp_path / "shut").chmod(0o700)
    assert result.returncode == 0 and "Traceback" not in result.stderr, result.stderr[-2000:]
    assert result.stdout.split().count("1") >= (13 if name == "not UTF-8" else 30)


@not_on_windows("Windows has no /dev/stdin")
def test_a_project_and_a_picture_may_come_through_a_pipe(tmp_path):
    Image.new("RGB", (4, 4), "red").save(tmp_path / "in.png")
    for arguments, content in (
        ("new /dev/stdin -o a.tonewright", b'{"format": 1, "seed": 9}'),
        ("stylize /dev/stdin -o a.png", (tmp_path / "in.png").read_bytes()),
    ):
        subprocess.run(
            [sys.executable, "-m", "tonewright", *arguments.split()], cwd=tmp_path, input=content, check=True
        )
    assert tonewright.load(tmp_path / "a.tonewright").seed == 9 and Image.open(tmp_path / "a.png").size == (4, 4)


def test_output_on_a_code_page_that_lacks_a_sign(tmp_path):
    Image.effect_noise((64, 64), 60).save(tmp_path / "a.png")
    command, environment = [sys.executable, "-m", "tonewright", "measure", "a.png"], {"PYTHONIOENCODING": "cp1251"}
    result = subprocess.run(command, cwd=tmp_path, env=os.environ | environment, capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"") and b"64" in result.stdout


@pytest.fixture(scope="module")
def tiny():
    return tonewright.load("stage", {"terrain.cells": 16, "output": {"width": 24, "height": 16}})


def test_whole_floats_and_numpy_values_are_accepted(tiny, tmp_path):
    given = {
        "seed": np.int64(3),
        "terrain.levels": 4.0,
        "terrain.raw.bits": 16.0,
        "terrain.jitter_scale": np.float32(0.4),
        "camera.snap": np.False_,
        "camera.target": np.array([1, 2, 3], np.float32),
        np.str_("light"): {"hour": np.array(9.5)},
    }
    plain = dict(zip(given, (3, 4, "16", 0.4, False, (1, 2, 3), {"hour": 9.5}), strict=True))
    assert tonewright.change(tiny, given) == tonewright.change(tiny, plain)
    stroke = [(0, 0), (2, 1)]
    assert tonewright.paint(tiny, "raise", np.array(stroke), size=np.uint8(5)) == tonewright.paint(
        tiny, "raise", stroke, size=5
    )
    with tonewright.Renderer("flat") as renderer:
        expected = renderer.render(tiny, (24, 16), scale=2, time=1, pan=(1, -1))
        for kind in (float, np.int8, np.float32):
            options = {"scale": kind(2), "time": kind(1), "pan": np.array([1, -1], kind)}
            assert renderer.render(tiny, np.array([24, 16], kind), **options) == expected
            renderer.export(tiny, tmp_path / "a.png", [kind(24), kind(16)], **options)
            assert Image.open(tmp_path / "a.png").tobytes() == expected.tobytes()
        assert renderer.compare(tiny, "seed", np.arange(2), (200.0, 100.0)).size == (200, 100)
    assert tonewright.stylize(expected, tiny, 2.0) == tonewright.stylize(expected, tiny, 2)


ODD = [
    None,
    object(),
    1.5,
    -1,
    10**400,
    float("nan"),
    1j,
    Decimal(1),
    "",
    "?",
    "a\0",
    b"x",
    [],
    [[]],
    (1, 2, 3),
    {1: 2},
]
ODD += [np.zeros((2, 2)), (1.5, "2"), True]


def test_any_other_value_is_used_or_refused_in_our_own_words(tiny, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.new("RGB", (8, 8), "red").save("in.png")
    tiny, flat = tonewright.change(tiny, {"bookmarks.a": {}, "look.kind": "print"}), tonewright.Renderer("flat")
    project, shot = {"project": tiny}, {"project": tiny, "size": (8, 8), "scale": 1, "time": 0}
    calls = {
        tonewright.load: {"source": "stage", "settings": {}},
        tonewright.change: project | {"settings": {}},
        lambda project, key, value: tonewright.change(project, {"seed": value, "look.kind": key}): project
        | {"key": "pixel", "value": 1},
        tonewright.value: project | {"setting": "seed"},
        tonewright.save: project | {"path": "a.tonewright"},
        tonewright.paint: project | {"tool": "raise", "points": [(0, 0)], "size": 3},
        tonewright.place: project | {"kind": "oak", "x": 0, "z": 0, "size": 1, "path": ()},
        tonewright.stylize: project | {"picture": "in.png", "scale": 1},
        tonewright.measure: {"picture": "in.png"},
        tonewright.inspect: project | {"file": "in.png", "kind": "plate"},
        tonewright.import_file: project | {"file": "in.png", "kind": "texture", "material": "sand"},
        tonewright.import_files: project
        | {"files": ["in.png"], "kind": "sprite", "pack": "a", "pack_scale": 1, "level": None, "own_colours": True},
        tonewright.arrange: project | {"things": [0], "move": (1, 0, 0), "turn": 5, "resize": 2},
        tonewright.repeat: project | {"things": [0], "to": (9, 0), "spacing": 3},
        tonewright.settle: project | {"things": [0], "from_above": True},
        tonewright.apply_preset: project | {"preset": "ember"},
        tonewright.export_preset: project | {"path": "a.json", "sections": ["look"]},
        tonewright.go_to: project | {"bookmark": "a"},
        tonewright.export: project
        | {"kind": "palette", "path": "a.gpl", "time": 0, "renderer": flat, "progress": bool, "force": False},
        tonewright.Renderer: {"kind": "flat"},
        flat.render: shot | {"pan": (0, 0), "view": "final"},
        flat.export: shot | {"path": "a.png", "pan": (0, 0)},
        flat.compare: shot | {"setting": "light.hour", "values": [7], "size": (100, 60)},
        flat.distance: project | {"reference": "village", "size": (8, 8)},
    }
    escaped, refused = [], 0
    for function, arguments in calls.items():
        function(**arguments)
        for name, value in ((name, value) for name in arguments for value in ODD):
            try:
                function(**arguments | {name: value})
            except tonewright.TonewrightError:
                refused += 1
            except Exception as error:
                escaped.append((function.__name__, name, repr(value)[:20], error))
    assert escaped == [] and refused > 1000


COLLECTING = """
import gc, psutil, tonewright
valley, kept = tonewright.load("valley", {"terrain.cells": 24}), tonewright.Renderer()
expected = kept.render(valley, (64, 48))
sizes = []
for _ in range(8):
    dropped = tonewright.Renderer()
    dropped.render(valley, (64, 48))
    cycle = [dropped]
    cycle.append(cycle)
    del dropped, cycle
    with kept._drawing(valley) as drawing:  # garbage may be collected at any moment
        gc.collect()
        assert drawing.image(valley, tonewright.api.Shot((64, 48))) == expected
    sizes.append(psutil.Process().memory_info().rss / 2**20)
print((sizes[-1] - sizes[2]) / 5)
"""


def test_a_renderer_that_is_not_closed_is_freed_when_collected(run):
    result = run(program=("-c", COLLECTING))
    assert result.returncode == 0, result.stderr
    assert float(result.stdout) < 5
