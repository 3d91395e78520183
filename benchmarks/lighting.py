"""The village with 64 lamps, 16 of them shadowed, with reflections and rain: a pan, and then one awaited frame."""

import numpy as np
from frames import context, edit_and_frame, is_software, pan, times_alone

import tonewright
from timing import medians_in_turn, report
from tonewright.exchange.linking import Linker

GPU_TARGET, SOFTWARE_TARGET = 3, 2  # ms, and times the valley's
OFF = {"water.reflection": 0, "light.glow": 0, "wind.trees": 0, "weather": {}}


def lit_village():
    village, random = Linker(print).linked(tonewright.load("village")), np.random.default_rng(0)
    lamps = [
        {"kind": "lamp", "x": x, "z": z, "lift": 2.5, "light": 7, "light_flicker": 0.3, "light_shadows": index < 16}
        for index, (x, z) in enumerate(random.uniform(-30, 30, (64, 2)).tolist())
    ]
    unlit = [thing for thing in village.things if thing.kind != "lamp"]
    return tonewright.change(village, {"things": unlit + lamps, "weather.rain": 0.6}), unlit


def main() -> None:
    print(context.info["GL_RENDERER"])
    village, unlit = lit_village()
    valley = tonewright.load("valley")
    bare = [thing for thing in unlit if thing.kind not in ("smoke", "embers", "sparkles")]
    cases = {
        "The valley": valley,
        "  with no reflection or sway": tonewright.change(valley, OFF),
        "The village with lamps, reflections and rain": village,
        "  at the valley's 272 rows": tonewright.change(village, {"look.pixel.rows": 272}),
        "  with none of them": tonewright.change(
            village, OFF | {"things": bare, "weather.rain": 0, "weather.fireflies": 0}
        ),
    }
    work = [edit_and_frame(project, pan) for project in cases.values()]
    # For a ratio they take turns. On a GPU, each runs alone, as it would in the editor.
    costs = medians_in_turn(work, context, 31) if is_software else [np.median(times_alone(each)) for each in work]
    for (subject, project), cost in zip(cases.items(), costs, strict=True):
        is_met = cost <= SOFTWARE_TARGET * costs[0] if is_software else cost <= GPU_TARGET
        report(subject, f"{cost:.2f} ms, {cost / costs[0]:.2f}×", is_met if project is village else None)
    assert context.error == "GL_NO_ERROR"


if __name__ == "__main__":
    main()
