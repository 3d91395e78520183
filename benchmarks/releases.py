"""A panning, playing 1280×720 frame of release 1's own examples, against that release. It needs git and a display.

Arguments choose among the examples, and between `renderer` and `editor`.
"""

import io
import json
import os
import subprocess
import sys
import tarfile
import tomllib
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from timing import report

RELEASE_1, TARGET = "516015b", 1.5
EXAMPLES, PLACES = ("valley", "meadow", "frontier", "moor"), ("renderer", "editor")
TURNS, FRAMES = 12, 10  # the whole of a pan there and back
HERE = Path(__file__).parent


def unpack(commit: str, folder: Path) -> Path:
    """Lays it out as an installed package."""
    archive = subprocess.run(["git", "archive", commit], cwd=HERE.parent, check=True, stdout=subprocess.PIPE).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(folder / "source", filter="data")
    settings = tomllib.loads((folder / "source/pyproject.toml").read_text("utf-8"))
    for package, source in settings["tool"]["setuptools"]["package-dir"].items():
        (folder / "source" / source).rename(folder.joinpath(*package.split(".")))
    return folder / "tonewright"


def seconds_for(side: subprocess.Popen, frames: int) -> list[float]:
    """By the clock, and of the processor."""
    print(frames, file=side.stdin, flush=True)
    return json.loads(side.stdout.readline())


def mean_ms(place: str, file: Path, release: Path) -> np.ndarray:
    """The release's and ours. They take turns, and the means count the frames that refill a cache."""
    command = [sys.executable, HERE / "release_frames.py", place, file]
    with ExitStack() as stack:
        sides = [
            stack.enter_context(
                subprocess.Popen(
                    command, env=os.environ | path, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
                )
            )
            for path in ({"PYTHONPATH": str(release.parent)}, {})
        ]
        turns = [[seconds_for(side, FRAMES) for side in sides] for _ in range(TURNS + 1)]
    return np.mean(turns[1:], 0) * 1000 / FRAMES


def chosen(names: tuple[str, ...]) -> list[str]:
    return [name for name in names if name in sys.argv] or list(names)


with TemporaryDirectory() as folder:
    release = unpack(RELEASE_1, Path(folder))
    for place in chosen(PLACES):
        for name in chosen(EXAMPLES):
            then, now = mean_ms(place, release / f"projects/examples/{name}.tonewright", release)
            by_clock, by_processor = then / now
            report(
                f"{name}, {place}: release 1; now; processor time's ratio",
                f"{then[0]:.1f}; {now[0]:.1f} ms, {by_clock:.2f}×; {by_processor:.2f}×",
                bool(by_clock >= TARGET),
            )
