"""A crowd in the valley, half of it walking and half idle: a pan, and then one awaited frame.

Set TONEWRIGHT_CHARACTER to a rigged model's file to use that. Otherwise they are the village's villager.
"""

import os
import time
from unittest import mock

import moderngl
import numpy as np
from frames import context, edit_and_frame, is_software, pan

import tonewright
from timing import medians_in_turn, report
from tonewright.exchange.linking import Linker

GPU_TARGET = 4  # ms
HEIGHT, SPREAD = 2, 14  # metres; all of them stay in view


def crowd(count: int):
    file, random = os.environ.get("TONEWRIGHT_CHARACTER", "builtin:village/villager.glb"), np.random.default_rng(0)
    valley = Linker(print).linked(tonewright.load("valley", {"models.one": {"file": file}}))
    model, (x, _, z) = valley.models["one"].file.content, valley.camera.target
    idle = min(model.asset.clips, key=lambda clip: ("idle" not in clip.name.lower(), len(clip.name))).name
    things = [
        {"kind": "model", "model": "one", "x": x + east, "z": z + south, "clip": idle, "clip_phase": random.random()}
        | ({"path": [(0, 0), random.uniform(-4, 4, 2).tolist()]} if index % 2 else {})
        for index, (east, south) in enumerate(random.uniform(-SPREAD, SPREAD, (count, 2)).tolist())
    ]
    return tonewright.change(valley, {"things": things, "models.one.scale": HEIGHT / float(model.extent[1])})


def processor_ms(work, run: int) -> float:
    started = time.thread_time()
    work(run)
    spent = time.thread_time() - started
    context.finish()
    return spent * 1000


def main() -> None:
    print(context.info["GL_RENDERER"])
    counts = (0, 20, 200)
    work = [edit_and_frame(crowd(count), pan) for count in counts]
    warm_until = time.perf_counter() + 2 * (not is_software)
    while time.perf_counter() < warm_until:  # an idle GPU takes seconds to reach its full clock
        medians_in_turn(work, context)
    for count, cost in zip(counts, medians_in_turn(work, context, 21 if is_software else 121), strict=True):
        is_met = cost <= GPU_TARGET if count == counts[-1] and not is_software else None
        report(f"Panning with {count} characters", f"{cost:.2f} ms", is_met)
    # Software GL shades vertices inside each draw call, so Python's share shows only with those left out.
    with mock.patch.object(moderngl.VertexArray, "render", lambda *_, **__: None):
        costs = np.median([[processor_ms(each, run) for each in work] for run in range(121)], 0)
    for count, cost in zip(counts, costs, strict=True):
        report(f"Python alone, with {count}", f"{cost:.2f} ms, {cost / costs[1]:.2f}×")
    assert context.error == "GL_NO_ERROR"


if __name__ == "__main__":
    main()
