"""What the editor pays for a change: one edit of the project, and then one awaited frame.

Set TONEWRIGHT_KIT to a folder of glTF buildings to use those. Otherwise it makes towers of 2,000 triangles.
"""

import os
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import tonewright
from timing import medians_in_turn, report, times_in_turn
from tonewright.projects.edits import with_values
from tonewright.render.camera import Shot
from tonewright.render.gl.context import standalone_context
from tonewright.render.renderer import GLRenderer
from tonewright.render.tiles import comparison_tiles
from tonewright.world.build import Blueprint
from tonewright.world.cache import Cache

FULL, SMALL = (1920, 1080), (240, 135)
context = standalone_context()
renderer, is_software = GLRenderer(context), "llvmpipe" in context.info["GL_RENDERER"]


def tower(path: Path, sides: int, rings: int) -> Path:
    angles, heights = np.meshgrid(np.arange(sides) * 2 * np.pi / sides, np.linspace(0, 1, rings + 1))
    radii = np.minimum(0.4, 1 - heights)
    points = np.stack([radii * np.sin(angles), heights, radii * np.cos(angles)], -1).reshape(-1, 3)
    here = np.arange(sides * rings).reshape(rings, sides) + 1
    quads = np.stack([here, np.roll(here, -1, 1), np.roll(here, -1, 1) + sides, here + sides], -1).reshape(-1, 4)
    lines = [f"v {x} {y} {z}" for x, y, z in points] + [f"f {a} {b} {c} {d}" for a, b, c, d in quads]
    path.write_text("\n".join(lines))
    return path


def with_copies(project, files: list[Path], count: int, size: float):
    """Strewn over the whole land."""
    models = {}
    for file in files:
        models |= tonewright.import_file(project, file).models
    half, random = renderer.builder.build(Blueprint.of(project)).land.high[0], np.random.default_rng(0)
    things = [
        {"kind": "model", "model": name, "x": x, "z": z, "turn": random.uniform(0, 360), "size": size}
        for name, (x, z) in zip(
            np.resize(list(models), count).tolist(), random.uniform(-half, half, (count, 2)), strict=True
        )
    ]
    return tonewright.change(project, {"models": models, "things": [*project.things, *things]})


def pan(project, run: int) -> dict:
    """To and fro, by 0.2 m a frame."""
    x, y, z = project.camera.target
    return {"camera.target": (x + 0.2 * (abs(run % 120 - 60) - 30), y, z)}


def evening(_project, run: int) -> dict:
    return {"light.hour": 17.5 + 0.01 * run}


def midday(_project, run: int) -> dict:
    return {"light.hour": 11.5 + 0.01 * run}


def edit_and_frame(project, edit, size=FULL, is_comparing: bool = False):
    world, cache = renderer.builder.build(Blueprint.of(project)), Cache()

    def work(run: int) -> None:
        edited, shot = with_values(project, edit(project, run)), Shot(size, run / 60)
        panes = (
            [(t.case.project, t.shot) for t in comparison_tiles(edited, shot, cache)]
            if is_comparing
            else [(edited, shot)]
        )
        for index, (shown, own) in enumerate(panes):
            assert Blueprint.of(shown) == world.blueprint
            renderer.draw(shown, own, world, (cache, index))

    return work


def cases(folder: Path) -> tuple[dict, dict]:
    """Those at full size, each with its target on a GPU in ms; and the small ones, with theirs as a ratio."""
    valley, kit = tonewright.load("valley"), os.environ.get("TONEWRIGHT_KIT")
    buildings = sorted(Path(kit).glob("building*.gltf")) if kit else [tower(folder / "tower.obj", 40, 25)]
    town = with_copies(valley, buildings, 1000, 1)
    crowd = with_copies(valley, [tower(folder / "cone.obj", 3, 2)], 2000, 0.2)
    full = {
        **{
            f"Panning {name}": (edit_and_frame(tonewright.load(name), pan), 1.5)
            for name in ("valley", "frontier", "moor")
        },
        "Panning meadow": (edit_and_frame(tonewright.load("meadow"), pan), 2),
        "Panning valley with 1,000 buildings": (edit_and_frame(town, pan), 4),
        "The hour at evening, valley": (edit_and_frame(valley, evening), 4),
        "The hour at evening, with the buildings": (edit_and_frame(town, evening), 8),
        "Panning five themes": (edit_and_frame(valley, pan, is_comparing=True), 4),
    }
    small = {
        "A plain pan at 240×135": (edit_and_frame(valley, pan, SMALL), None),
        "  with 2,000 tiny models": (edit_and_frame(crowd, pan, SMALL), 1.5),
        "  the hour at evening": (edit_and_frame(valley, evening, SMALL), 1.4),
        "  the hour at midday": (edit_and_frame(valley, midday, SMALL), None),
    }
    return full, small


def times_alone(work) -> list[float]:
    """One frame after another, as in the editor."""
    warm_until = time.perf_counter() + 2 * (not is_software)
    while time.perf_counter() < warm_until:  # an idle GPU takes seconds to reach its full clock
        medians_in_turn([work], context)
    return times_in_turn([work], context, 31 if is_software else 121)[0]


def main() -> None:
    print(context.info["GL_RENDERER"])
    with TemporaryDirectory() as folder:
        full, small = cases(Path(folder))
    for subject, (work, allowed) in full.items():
        times = times_alone(work)
        cost, slow = np.percentile(times, (50, 95))
        report(
            subject,
            f"{cost:.2f} ms; mean {np.mean(times):.2f}, 95% {slow:.2f}",
            None if is_software else cost <= allowed,
        )
    costs = medians_in_turn([work for work, _ in small.values()], context, 61)
    for (subject, (_, allowed)), cost in zip(small.items(), costs, strict=True):
        ratio = cost / costs[0]
        report(subject, f"{cost:.2f} ms, {ratio:.2f}×", ratio <= allowed if allowed and is_software else None)
    assert context.error == "GL_NO_ERROR"


if __name__ == "__main__":
    main()
