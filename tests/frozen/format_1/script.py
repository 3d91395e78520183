"""Everything public in Tonewright 0.1, as a user's script would call it."""

import contextlib
import io
import json
import runpy
import sys
from pathlib import Path

from PIL import Image

import tonewright

HERE = Path(__file__).parent
EVERYTHING, PRESET, ASSETS = HERE / "everything.tonewright", HERE / "everything.preset.json", HERE / "assets"
PHOTO = ASSETS / "photo.png"
TINY = {"terrain.cells": 16, "grass.blades": 0, "output.width": 48, "output.height": 32}
TINY |= {"export.animation.seconds": 0.1, "export.sheet.directions": 1, "camera.texels_per_metre": 4}
VIEWS = "final lit depth normals edges ramps paint wind coverage top focus unprinted mask difference"
TOOLS = "raise lower flatten smooth river flood drain scatter erase setting material fill road rub_out"
PRESETS = "blossom,ember,engraving,first snow,golden hour,gouache,handheld,moonlit,poster"
IMPORTS = {
    "palette": "inks.hex",
    "sprite": "sheet.json",
    "heightmap": "hill.raw",
    "map": "tiles.tmx",
    "model": "bars.vox",
    "texture": "photo.png",
    "plate": "photo.png",
    "source": "photo.png",
}
EXPORTS = {
    "picture": "e.png",
    "animation": "e.gif",
    "sheet": "sheet.png",
    "palette": "e.gpl",
    "atlas": "atlas.png",
    "maps": "maps",
    "gltf": "e.glb",
    "kit": "kit",
    "bundle": "e.zip",
    "preset": "e.preset.json",
}


def refusal(call, *arguments):
    try:
        call(*arguments)
    except tonewright.TonewrightError as error:
        return error
    raise AssertionError(f"{arguments} was accepted")


# Projects and settings

everything = tonewright.load(source=EVERYTHING)
tiny = tonewright.load("stage", settings=TINY)
assert isinstance(tiny, tonewright.Project)
assert isinstance(refusal(tonewright.change, tiny, {"seed": -1}), tonewright.SettingError)
for name in ("frontier", "meadow", "moor", "stage", "valley"):
    assert name in tonewright.examples() and tonewright.load(name)
for name, values in json.loads((HERE / "settings.json").read_text("utf-8")).items():
    for value in (tonewright.value(project=everything, setting=name), *values):
        changed = tonewright.change(project=everything, settings={name: value})
        assert tonewright.value(changed, name) == value, name
tonewright.save(project=tiny, path="tiny.tonewright")
assert tonewright.load("tiny.tonewright") == tiny
assert tonewright.value(tonewright.go_to(project=everything, bookmark="Hill"), "camera.yaw") == 135

for name in PRESETS.split(","):
    assert name in tonewright.presets() and tonewright.apply_preset(tiny, name) != tiny
tonewright.export_preset(
    project=everything, path="all.preset.json", sections=["theme", "look", "light", "camera", "scene"]
)
assert tonewright.value(tonewright.apply_preset(project=tiny, preset="all.preset.json"), "theme.preset") == "Chalk"

# Painting, placing and importing

painted = tiny
for tool in TOOLS.split():
    painted = tonewright.paint(project=painted, tool=tool, points=[(-4, 0), (4, 2, 0.5)], size=6, strength=0.8)
assert painted != tiny
for tool, brush in (
    ("flatten", {"level": 3, "softness": 0.1}),
    ("scatter", {"sprite": "fir"}),
    ("material", {"material": "snow"}),
    ("setting", {"parameter": "grass.height", "value": 2}),
    ("lower", {"inverted": True}),
):
    assert tonewright.paint(tiny, tool, [(0, 0)], **brush) != tiny
modelled = tonewright.import_file(tiny, ASSETS / "pyramid.obj")
assert tonewright.paint(modelled, "scatter", [(-8, -8), (8, 8)], model="pyramid", size=40, strength=1) != modelled
placed = tonewright.place(project=tiny, kind="fox", x=1, z=2, size=2, flipped=True, light=3, speed=2)
placed = tonewright.place(placed, "walker", 0, 0, path=[(0, 0), (1, 1)], times=[0, 1])
assert tonewright.value(placed, "things.1.z") == 2 and tonewright.value(placed, "things.2.times") == (0, 1)
details = {"model": "pyramid", "turn": 9, "lift": 1, "outline": 2, "outline_colour": "#102030", "ramp": "wood"}
assert tonewright.place(modelled, "model", 3, 3, **details) != modelled

for kind, name in IMPORTS.items():
    assert tonewright.inspect(file=ASSETS / name, kind=kind, project=tiny)["kind"] == kind
    assert tonewright.import_file(project=tiny, file=ASSETS / name, kind=kind, material="sand") != tiny
assert tonewright.inspect(PHOTO, "reference")["width"] == 32
assert "period" in tonewright.measure(picture=PHOTO)
assert tonewright.stylize(picture=PHOTO, project=tiny, scale=2).size == (32, 24)

# Drawing and exporting

with tonewright.Renderer(kind="gl") as renderer:
    assert renderer.kind == "gl"
    for view in VIEWS.split():
        assert renderer.render(project=tiny, size=(24, 16), scale=2, time=1, pan=(1, -1), view=view).size == (24, 16)
    renderer.export(project=tiny, path="a.png", size=(24, 16), scale=2, time=1, pan=(1, -1), view="lit")
    assert Image.open("a.png").size == (24, 16)
    assert renderer.compare(project=tiny, setting="light.hour", values=[7, 18], size=(200, 100), scale=1, time=1)
    shares = []
    for kind, name in EXPORTS.items():
        written = tonewright.export(
            project=tiny, kind=kind, path=name, time=1, renderer=renderer, progress=shares.append
        )
        assert written and all(path.stat().st_size for path in written) and shares[-1] == 1

flat, printed = tonewright.Renderer("flat"), tonewright.change(tiny, {"look.kind": "print"})
fitted = flat.match(project=printed, reference="village", size=(48, 32))
assert 0 <= flat.distance(project=fitted, reference="village", size=(48, 32)) <= 1
flat.close()
assert refusal(flat.render, tiny)
tonewright.Renderer("auto").close()

# The command line


def command(line, *more, statuses=(0,)):
    """As `python -m tonewright`, without the cost of starting Python again. Returns what it printed."""
    sys.argv, status = ["tonewright", *line.split(), *map(str, more)], 0
    with contextlib.redirect_stdout(said := io.StringIO()), contextlib.redirect_stderr(said):
        try:
            runpy.run_module("tonewright", run_name="__main__")
        except SystemExit as stop:
            status = stop.code or 0
    assert status in statuses, (line, said.getvalue())
    return said.getvalue()


def writes(line, name, *more):
    command(line, "--output", name, *more, "--help")  # which first refuses any unknown option
    command(line, "-o", name, *more)
    assert Path(name).stat().st_size


CHANGES, FLAT = "--preset engraving --set light.hour=9", "--renderer flat"
SHOT = "--bookmark here --scale 1 --time 1"
assert command("--version").startswith("tonewright ")
assert "render" in command("--help") and "render" in command("-h")
assert "OpenGL" in command("doctor", statuses=(0, 1))
assert "no display" in command(f"edit valley {CHANGES}", statuses=(1,))
assert "no display" in command("valley", statuses=(1,))

writes(f"new tiny.tonewright {CHANGES}", "new.tonewright")
command("new tiny.tonewright -o tiny.tonewright --force --set bookmarks.here={}")
writes(f"render tiny.tonewright {CHANGES} {SHOT} {FLAT} --size 24x16 --pan 1,1 --view final", "render.png")
writes(f"compare tiny.tonewright {CHANGES} {SHOT} {FLAT} --size 200x100 --vary light.hour=7,18", "compare.png")
writes(f"stylize --project tiny.tonewright {CHANGES} --scale 2", "stylize.png", PHOTO)
writes(f"match tiny.tonewright village {CHANGES} {FLAT} --size 24x16", "match.tonewright")
writes(f"import tiny.tonewright {CHANGES} --as texture --material sand", "import.tonewright", PHOTO)
assert "period" in json.loads(command("measure --json", PHOTO))
assert (
    json.loads(command("inspect --json --as heightmap --set terrain.raw.width=16", ASSETS / "hill.raw"))["width"] == 16
)

export = f"export tiny.tonewright {FLAT}"
writes(f"{export} picture {CHANGES} {SHOT} --size 24x16 --native --no-transparent --indexed --each view", "p.png")
writes(f"{export} animation --motion day --seconds 1 --fps 5 --frames 2-3 --no-native", "a.gif")
writes(f"{export} preset --sections theme,look --transparent", "s.preset.json")
command(f"{export} sheet -o s.png --no-indexed --no-normals --no-depth --help")
command("export tiny.tonewright sheet -o s.png --subject plinth --directions 1 --frame-size 24 --normals --depth --renderer gl")
assert Path("s_normals.png").exists() and Path("s_depth.png").exists()
