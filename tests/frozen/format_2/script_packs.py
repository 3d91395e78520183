"""Imports a folder as a pack, and rescales it."""

import io
import sys
from contextlib import redirect_stdout
from pathlib import Path

import tonewright
from tonewright import cli

KIT = Path("packs kit")
KIT.mkdir()
for name, height in (("post", 2), ("tower", 6)):
    corners = "".join(f"v {x} 0 {z}\nv {x} {height} {z}\n" for x, z in ((-1, -1), (-1, 1), (1, 1), (1, -1)))
    (KIT / f"{name}.obj").write_text(corners + "f 1 3 4 2\nf 3 5 6 4\nf 5 7 8 6\nf 7 1 2 8\nf 2 4 6 8\n")

shares = []
project = tonewright.import_files(
    project=tonewright.load("empty"),
    files=[KIT],
    kind="model",
    material="grass",
    pack="kit",
    pack_scale=0.5,
    place=True,
    level=False,
    own_colours=True,
    own_outline=False,
    progress=shares.append,
)
assert [(model.pack, model.scale) for model in project.models.values()] == [("kit", 0.5)] * 2 and shares[-1] == 1
assert project.packs["kit"].colours == "exact" and project.packs["kit"].swatches
assert {"name", "color", "share"} <= tonewright.inspect(KIT / "post.obj")["swatches"][0].keys()

project = tonewright.rescale_pack(project=project, pack="kit", pack_scale=1, spread=True)
assert project.models["post"].scale == 1


def run(*words):
    sys.argv = ["tonewright", *map(str, words)]
    try:
        with redirect_stdout(io.StringIO()):
            cli.main()
    except SystemExit as ended:
        assert not ended.code, words


run("import", "empty", KIT, "-o", "kit.tonewright", "--pack", "kit", "--pack-scale", "2", "--no-place", "--no-level")
assert tonewright.load("kit.tonewright").models["tower"].scale == 2
run("import", "empty", KIT / "post.obj", "-o", "kit.tonewright", "--place", "--level", "--own-colours", "--own-outline")
assert tonewright.load("kit.tonewright").things[0].group == "post"
