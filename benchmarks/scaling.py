"""Whole commands at a usual size and at ten times that: of terrain, blades, props, strokes and frames."""

import sys
import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np

import tonewright
from timing import commands_in_turn, medians_in_turn, report
from tonewright.world.brushes.brush import Brush, StrokePoint
from tonewright.world.brushes.stroke import Stroke
from tonewright.world.build import Blueprint, WorldBuilder

TONEWRIGHT = [sys.executable, "-m", "tonewright"]
SLACK = 1.25  # for the noise in a ratio of two times
valley = tonewright.load("valley")
world = WorldBuilder().build(Blueprint.of(valley))


def with_props(count: int):
    places = np.random.default_rng(0).uniform(-50, 50, (count, 2)).tolist()
    kinds = ("standing_stone", "cottage", "oak", "standing_stone", "boulder")
    things = [{"kind": kinds[index % 5], "x": x, "z": z} for index, (x, z) in enumerate(places)]
    return tonewright.change(valley, {"things": things})


def with_strokes(count: int):
    """Each state is kept, as undo keeps it."""
    random, history = np.random.default_rng(0), [valley]
    for index in range(count):
        start = random.uniform(-45, 45, 2)
        stroke = Stroke(
            history[-1], world, Brush(tool=("raise", "setting", "scatter", "erase")[index % 4]), StrokePoint(*start)
        )
        stroke.extend(StrokePoint(*start + random.uniform(-10, 10, 2)))
        history.append(stroke.applied_to(history[-1]))
    return history


def peak_megabytes(work) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def compare_work(subject: str, works) -> None:
    """In this process, so that start-up does not hide how the work itself grows."""
    (usual, large), peaks = (
        medians_in_turn([lambda _, work=work: work() for work in works], runs=3),
        [*map(peak_megabytes, works)],
    )
    figure = f"{usual:.0f} to {large:.0f} ms, {peaks[0]:.1f} to {peaks[1]:.1f} MB"
    report(subject, figure, max(large / usual, peaks[1] / peaks[0]) <= 10 * SLACK)


def compare_commands(subject: str, commands, slower: float, larger: float = 10, runs: int = 3) -> None:
    usual, large = commands_in_turn([[*TONEWRIGHT, *command] for command in commands], runs)
    ratio = large.seconds / usual.seconds
    report(
        subject, f"{usual} to {large}: {ratio:.1f}×", ratio <= slower and large.megabytes <= larger * usual.megabytes
    )


def build(project) -> None:
    WorldBuilder().build(Blueprint.of(project))


with tempfile.TemporaryDirectory() as home:
    lands = [tonewright.change(valley, {"terrain.cells": cells}) for cells in (80, 253)]
    meadows = [tonewright.load("meadow", {"grass.blades": count}) for count in (54_000, 540_000)]
    compare_work("Building 80 cells a side, and 253", [partial(build, each) for each in lands])
    compare_work("Building 54,000 blades, and 540,000", [partial(build, each) for each in meadows])
    compare_work("Painting 40 strokes, and 400", [partial(with_strokes, count) for count in (40, 400)])
    for subject, projects, slower in (
        ("80 cells a side, and 253", lands, 3),
        ("54,000 blades, and 540,000", meadows, 3),
        ("200 props, and 2,000", [with_props(200), with_props(2000)], 10),
        ("40 strokes, and 400", [with_strokes(40)[-1], with_strokes(400)[-1]], 10),
    ):
        paths = [Path(home, f"{index}.tonewright") for index in range(2)]
        for project, path in zip(projects, paths, strict=True):
            tonewright.save(project, path)
        compare_commands(f"render: {subject}", [["render", path, "-o", Path(home, "a.png")] for path in paths], slower)
    animation = ["export", "valley", "animation", "--size", "640x360", "--fps", "30", "--seconds"]
    compare_commands(
        "export: 60 PNG frames, and 600",
        [[*animation, each, "-o", Path(home, str(each))] for each in (2, 20)],
        10 * SLACK,
        1.05,
        1,
    )
