"""Uses variants, grids of tiles and the game's frame."""

import io
import sys
from contextlib import redirect_stderr, redirect_stdout

import tonewright
from tonewright import cli

project = tonewright.load("valley", {"terrain.cells": 32, "output.width": 200, "output.height": 120})
project = tonewright.change(project, {"output.game": (96, 54)})
project = tonewright.add_variant(project=project, name="night", edited=tonewright.change(project, {"light.hour": 23}))
assert project.variants == {"night": {"light.hour": 23}} and project.light.hour == 11
project = tonewright.change(project, {"variants": project.variants | {"snow": {"theme.preset": "winter"}}})
assert tonewright.apply_variant(project=project, variant="night").light.hour == 23

with tonewright.Renderer() as renderer:
    assert renderer.render(project).size == (192, 108)
    grid = renderer.compare(project, "variant", ["night", "snow"], rows="preset", row_values=["poster", "ember"])
    stored = {"vary": "variant", "values": ["night", "snow"], "rows": "preset", "row_values": ["poster", "ember"]}
    stored = tonewright.change(project, {f"compare.{key}": value for key, value in stored.items()})
    assert renderer.compare(stored) == grid != renderer.compare(tonewright.change(stored, {"compare.true_pixels": True}))
    each = tonewright.change(project, {"export.each_variant": True, "compare.pinned": {"light.hour": 6}})
    assert [path.name for path in tonewright.export(each, "picture", "v.png", renderer=renderer)] == ["v_night.png", "v_snow.png"]
    blend = {"export.animation.motion": "variants", "export.animation.seconds": 0.2}
    tonewright.export(tonewright.change(project, blend), "animation", "blend.gif", renderer=renderer)

tonewright.save(project, "variants.tonewright")


def run(*words):
    sys.argv = ["tonewright", *words]
    try:
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            cli.main()
    except SystemExit as ended:
        assert not ended.code, words


run("new", "variants.tonewright", "--variant", "night", "-o", "night.tonewright")
assert tonewright.load("night.tonewright").light.hour == 23
for command in ("render", "compare", "export", "stylize", "match", "import", "edit"):
    run(command, "--variant", "night", "--help")  # which first refuses any unknown option
