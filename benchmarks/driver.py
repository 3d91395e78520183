"""Runs every shader on this machine's GL driver, and compares the examples with Mesa's stored pictures."""

from importlib.resources import files
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image

import tonewright
from timing import report
from tonewright.exchange.linking import Linker
from tonewright.projects.looks.kinds import LOOKS
from tonewright.render.camera import Region, Shot
from tonewright.render.gl.present import present
from tonewright.render.passes.stores import STORED_AFTER
from tonewright.shaders.constants import VIEWS
from tonewright.world.build import Blueprint

SIZE, GOLDEN = (320, 180), Path(__file__).parents[1] / "tests/golden"
owner, used = tonewright.Renderer("gl"), set()
renderer, context = owner._gl, owner._gl.gpu.context
context.__enter__()  # a Renderer leaves its context current only while it draws
print(context.info["GL_RENDERER"])
program, prefers_compute = renderer.gpu.program, renderer.gpu.fills_by_compute
filler = renderer.gpu.fill
renderer.gpu.fill = lambda target, name, values: used.add(name.split()[0]) or filler(target, name, values)
renderer.gpu.program = lambda *names: used.update(name.split()[0] for name in names) or program(*names)

projects = {name: Linker(print).linked(tonewright.load(name)) for name in tonewright.examples()}
for name, project in projects.items():
    current = GOLDEN / f"{name}-current.png"
    stored = np.asarray(Image.open(current if current.exists() else GOLDEN / f"{name}.png"), int)
    agreeing = (np.abs(np.asarray(renderer.image(project, Shot(SIZE, 1, 1))) - stored) <= 8).all(-1).mean()
    report(f"{name}: pixels within 8 codes of Mesa's", f"{agreeing:.1%}", bool(agreeing > 0.9))

with TemporaryDirectory() as folder:
    Path(folder, "a.obj").write_text("v 0 0 0\nv 2 0 0\nv 0 2 0\nv 0 0 2\nf 1 2 3\nf 2 4 3\nf 4 1 3\n")
    Path(folder, "a.mtl").write_text("newmtl holed\nmap_Kd a.png\nmap_d a.png\n")
    Image.fromarray(np.uint8([[[200, 90, 40, 255], [0, 0, 0, 0]]])).save(Path(folder, "a.png"))
    corners = "v 0 0 0\nv 2 0 0\nv 0 2 0\nvt 0 0\nvt 1 0\nvt 0 1\n"
    Path(folder, "b.obj").write_text(f"mtllib a.mtl\nusemtl holed\n{corners}f 1/1 2/2 3/3\n")
    projects["model"] = tonewright.import_file(projects["stage"], Path(folder, "a.obj"))
    projects["model with holes"] = tonewright.import_file(projects["stage"], Path(folder, "b.obj"))
projects["every weather"] = tonewright.change(
    projects["village"],
    {f"weather.{kind}": 0.5 for kind in ("rain", "snowfall", "leaves", "mist")} | {"light.hour": 22},
)
projects["titled"] = tonewright.change(projects["stage"], {"overlays": [{"kind": "title"}]})
ways = {(False, True), (prefers_compute, renderer.gpu.is_software)}
for project, (renderer.gpu.fills_by_compute, renderer.gpu.is_software) in product(projects.values(), ways):
    world = renderer.builder.build(Blueprint.of(project))
    for look, view in product(LOOKS, VIEWS):
        shown = tonewright.change(project, {"look.kind": look})
        for time in range(STORED_AFTER + 1):
            picture = renderer.draw(shown, Shot(SIZE, time, 1, view=view), world)
        assert view != "final" or not project.things or picture.pixels().std() > 5, f"{look} is blank"
    renderer.wind_map(project, Shot(SIZE), world, "wind")
with TemporaryDirectory() as folder:
    villager = tonewright.change(projects["village"], {"export.sheet.subject": "villager", "export.sheet.frame": 48})
    tonewright.export(villager, "sheet", Path(folder, "sheet.png"), renderer=owner)
    assert 0.05 < (np.asarray(Image.open(Path(folder, "sheet.png")).convert("RGBA"))[..., 3] > 0).mean() < 0.7
context.__enter__()
whole = Region((0, 0), SIZE)
present(renderer.gpu, context.simple_framebuffer(SIZE), picture.texture, whole, whole, None)
folder = Path(str(files("tonewright.shaders")))
for name in ("model", "model_shadow"):  # only engines draw with these, so here they are just linked
    renderer.gpu.program(f"models/{name}.vert", f"models/{name}.frag")
for name in folder.glob("looks/*.frag"):
    renderer.gpu.program("common/fullscreen.vert", f"looks/{name.name}")
shaders = {each.relative_to(folder).as_posix() for each in folder.glob("*/*") if each.suffix in (".vert", ".frag")}
error = context.error
report(
    "Shaders run, of all",
    f"{len(used)} of {len(shaders)}, {error} {' '.join(shaders - used)}",
    used == shaders and error == "GL_NO_ERROR",
)
