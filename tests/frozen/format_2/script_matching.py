"""Matches a part of a screenshot, as a user's script would."""

import contextlib
import io
import runpy
import sys

from PIL import Image, ImageDraw

import tonewright

picture = Image.new("RGB", (160, 144), "#fac882")
for colour, box in {"#78b02c": (0, 0, 40, 60), "#46aae0": (90, 20, 120, 90), "#f050c8": (0, 120, 160, 144)}.items():
    picture.paste(colour, box)
picture.paste("#ffffff", (150, 0, 160, 10))
ImageDraw.Draw(picture).ellipse((20, 30, 83, 101), "#78b02c")  # or it would pass for a few large pixels
picture.save("game.png")


def match(*flags):
    sys.argv = ["tonewright", "match", "stage", "game.png", "-o", "game.tonewright", "--size", "48x32", *flags]
    with contextlib.suppress(SystemExit), contextlib.redirect_stdout(io.StringIO()):
        runpy.run_module("tonewright", run_name="__main__")
    return tonewright.load("game.tonewright")


project = match(
    *("--crop", "0,0,160,120", "--mask", "150,0,10,10", "--reading", "2", "--pixel-size"),
    *("--pair", "rock=100,50", "--pair", "wood=#78b02c"),
)
assert set(project.look.pixel.palette) == {"#fac882", "#78b02c", "#46aae0"} and project.look.pixel.rows == 144
assert tonewright.value(project, "themes.Matched 1.ramps.rock.locked.3") == "#46aae0"
project = match("--strength", "0.5", "--no-pixel-size")
assert not project.look.pixel.palette and project.look.pixel.rows != 144

with tonewright.Renderer() as renderer:
    stage, region = tonewright.load("stage"), {"crop": (0, 0, 160, 120), "masks": [(150, 0, 10, 10)]}
    project = renderer.match(stage, "game.png", (48, 32), **region, reading=2, pairs={"rock": (100, 50)})
    assert set(project.look.pixel.palette) == {"#fac882", "#78b02c", "#46aae0"}
    assert tonewright.value(project, "themes.Matched 1.ramps.rock.locked.3") == "#46aae0"
    project = renderer.match(stage, "game.png", (48, 32), strength=0.5, pixel_size=False)
    assert not project.look.pixel.palette and project.look.pixel.rows == stage.look.pixel.rows
