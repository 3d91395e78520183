"""Input past each limit, settings at their ends alone and together, and the costliest of them. Linux only."""

import json
import random
import resource
import subprocess
import sys
import tempfile
import time
import traceback
import warnings
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from timing import report

TESTS = Path(__file__).parents[1] / "tests"
sys.path.insert(0, str(TESTS))

import excesses
import tonewright
from sweep import UNSEEN, Sweep, every_setting, values_of
from tonewright.projects import limits
from tonewright.projects.edits import with_values
from tonewright.projects.schema import ANY_KEY
from tonewright.render.flat.renderer import FlatRenderer
from tonewright.render.gl.context import standalone_context
from tonewright.render.renderer import GLRenderer

MIXES = 150
SIDE, LAST = limits.MAX_IMAGE_SIDE, limits.MAX_FRAMES
CROWD = [
    {"kind": "cottage" if n % 10 else "oak", "x": n % 70 - 35, "z": n // 70 - 35} for n in range(limits.MAX_THINGS)
]
COSTLY = {
    "The largest terrain": ("valley", {"terrain.cells": limits.MAX_TERRAIN_CELLS, "camera.texels_per_metre": 1}),
    "The most blades": ("meadow", {"grass.blades": limits.MAX_BLADES}),
    "The most things": ("valley", {"things": CROWD, "creatures.wanderers": limits.MAX_MOVERS}),
    "The largest picture": ("valley", {"output": {"width": SIDE, "height": SIDE}}),
    "The last frame of the longest animation": (
        "valley",
        {"export.animation": {"seconds": 600, "rate": 120, "first": LAST, "last": LAST}},
    ),
}


def refusals() -> bool:
    printed = subprocess.run([sys.executable, excesses.__file__], capture_output=True, check=True).stdout
    print(f"Refused, with {excesses.HEADROOM >> 20} MB to spare (the slowest of each):")
    verdicts = []
    for subject, outcomes in json.loads(printed).items():
        if outcomes:
            failure = next((each["failure"] for each in outcomes if each["failure"]), None)
            seconds = max(each["seconds"] for each in outcomes)
            verdicts.append(not failure and seconds < 1)
            report(f"  {subject}", failure or f"{seconds * 1000:.0f} ms", verdicts[-1])
    return all(verdicts)


def survives(subject, work, *arguments) -> bool:
    try:
        work(*arguments)
    except Exception:
        print(subject, traceback.format_exc(), file=sys.stderr)
        return False
    return True


def ends(folder: Path) -> bool:
    """The suite draws each end with OpenGL. This adds the flat renderer, and many ends at once."""
    sweep, flat, gl = Sweep(folder), FlatRenderer(), GLRenderer(standalone_context())
    drawn = [spec for spec in every_setting() if spec.path not in UNSEEN and spec.keys[0] not in ("export", "compare")]
    alone = [
        survives(f"{spec.path} = {value}", sweep.pictures, flat, *next(sweep.places(spec)), value)
        for spec in drawn
        for value in values_of(spec)
    ]
    report("Each setting at its ends, on the flat renderer", f"{sum(alone)} of {len(alone)} drawn", all(alone))

    def draw(name: str, changes: dict[tuple[str, ...], object]) -> None:
        mixed = Sweep(folder)
        mixed.scenes = {name: with_values(sweep.scenes[name], changes)}
        for renderer in (gl, flat):
            mixed.pictures(renderer, name, ("seed",), 1)
        assert gl.gpu.context.error == "GL_NO_ERROR"

    chance, together = random.Random(0), []
    for _ in range(MIXES):
        name, share = chance.choice([*sweep.scenes]), chance.choice((0.1, 0.4, 1))
        changes = {
            keys: chance.choice(values_of(spec))
            for spec in drawn
            if spec.kind != "other"
            for scene, keys in sweep.places(spec)
            if scene == name and chance.random() < share and (ANY_KEY not in spec.keys or keys[-1] != "kind")
        }
        together.append(survives(f"{name} with {changes}", draw, name, changes))
    report("Random mixes of ends, on both renderers", f"{sum(together)} of {MIXES} drawn", all(together))
    return all(alone + together)


def costly(subject: str, kind: str, folder: Path) -> tuple[float, float]:
    example, changes = COSTLY[subject]
    project, started = tonewright.load(example, {"output": {"width": 640, "height": 360}} | changes), time.monotonic()
    with tonewright.Renderer(kind) as renderer:
        if "export.animation" in changes:
            assert tonewright.export(project, "animation", folder / "last.webp", renderer=renderer)
        else:
            assert all(low < high for low, high in renderer.render(project).getextrema())
    return time.monotonic() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def costliest(folder: Path) -> bool:
    def measure(subject: str, kind: str) -> None:
        with ProcessPoolExecutor(1, get_context("spawn")) as process:  # its own, so that the peak is its own
            seconds, megabytes = process.submit(costly, subject, kind, folder).result()
        report(f"{subject} ({kind})", f"{seconds:.1f} s, {megabytes:.0f} MB")

    verdicts = [survives(subject, measure, subject, kind) for subject in COSTLY for kind in ("gl", "flat")]
    return all(verdicts)


warnings.simplefilter("error", RuntimeWarning)
if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    with tempfile.TemporaryDirectory() as scratch:
        verdicts = [refusals(), costliest(Path(scratch)), ends(Path(scratch))]
    sys.exit(not all(verdicts))
