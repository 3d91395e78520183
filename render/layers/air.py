"""The cells of ground over which rain, snow, leaves and fireflies could be in view."""

import math
from dataclasses import dataclass

from tonewright.projects.settings.view import SPRITE_TEXELS_PER_METRE
from tonewright.render.camera import Framing
from tonewright.world.scene.build import Scene

# Metres: the side of a cell at the sprites' zoom, how high they start, and how far they can drift.
AIR_KINDS = {"rain": (2.8, 15, 5), "snowfall": (2.0, 12, 6), "leaves": (5.0, 7, 9), "fireflies": (2.2, 3, 2)}
_MOST_CELLS = 160  # a side


@dataclass(frozen=True)
class AirCells:
    first: tuple[int, ...]
    counts: tuple[int, ...]
    size: float


def _cells(scene: Scene, framing: Framing, side: float, top: float, drift: float) -> AirCells:
    """Cells grow as the camera draws back, so that a picture holds about as many particles at any zoom."""
    size = side * 2.0 ** max(round(math.log2(SPRITE_TEXELS_PER_METRE / framing.texels_per_metre)), -1)
    seen = framing.corners_between(scene.bounds.item(0, 1), scene.bounds.item(1, 1) + top).T[::2].tolist()
    # What is above the picture can be mirrored in it.
    drift += (framing.headroom + 16) / framing.texels_per_metre / max(-framing.directions[2][1], 0.2)
    is_bounded, firsts, counts = not (scene.has_horizon or scene.world.land.is_absent), [], []
    for along, (least, most), target in zip(
        seen, scene.bounds.T[::2].tolist(), framing.camera.target[::2], strict=True
    ):
        low, high, middle = min(along) - drift, max(along) + drift, target // size
        if is_bounded:
            low, high = max(low, least), min(high, most - 1e-3)
        firsts.append(int(max(low // size, middle - _MOST_CELLS / 2)))
        counts.append(max(int(min(high // size, middle + _MOST_CELLS / 2)) + 1 - firsts[-1], 0))
    return AirCells(tuple(firsts), tuple(counts), size)


def air_in_view(scene: Scene, framing: Framing) -> dict[str, AirCells]:
    found = {
        kind: _cells(scene, framing, *each) for kind, each in AIR_KINDS.items() if scene.settings.has_weather(kind)
    }
    return {kind: cells for kind, cells in found.items() if all(cells.counts)}
