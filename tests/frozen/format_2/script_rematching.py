"""Corrects a saved match, as a user's script would."""

from PIL import Image, ImageDraw

import tonewright

picture = Image.new("RGB", (160, 144), "#fac882")
ImageDraw.Draw(picture).ellipse((20, 30, 83, 101), "#78b02c")
picture.paste("#46aae0", (90, 20, 120, 90))
picture.paste("#f050c8", (0, 120, 160, 144))
picture.save("saved.png")

settings = {
    "match.picture": "saved.png",
    "match.crop": [0, 0, 160, 120],
    "match.masks": [[150, 0, 10, 10]],
    "match.reading": 2,
    "match.strength": 1,
    "match.pixel_size": False,
    "match.pairs": [["rock", "#46aae0"]],
    "match.theme": "",
    "match.before": [],
}
with tonewright.Renderer() as renderer:
    project = renderer.match(tonewright.change(tonewright.load("stage"), settings))
    assert set(project.look.pixel.palette) == {"#fac882", "#78b02c", "#46aae0"}
    assert tonewright.value(project, "themes.Matched 1.ramps.rock.locked.3") == "#46aae0"
    assert not renderer.match(project, strength=0).look.pixel.palette
