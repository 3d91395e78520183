"""Draws the start page's pictures of the examples. Run it after changing one."""

from PIL import Image

import tonewright
from tonewright.editor.start.page import PICTURES
from tonewright.projects.files import example_names

with tonewright.Renderer() as renderer:
    for name in example_names():
        picture = renderer.render(tonewright.load(name), size=(1280, 720)).convert("RGB")
        picture.resize((480, 270), Image.Resampling.BOX).quantize().save(PICTURES / f"{name}.png", optimize=True)
