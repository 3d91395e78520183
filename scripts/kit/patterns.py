"""Masonry and boards. Each lies on the plane z = 0, and the same arguments always give the same pattern."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random
from typing import TypeVar

from scripts.kit.shapes import Paint, Shape, Span, box, centred, clipped, joined, panel, patch

Item = TypeVar("Item")


class Dice:
    """Uses only `Random.random`, the one method whose sequence Python promises to keep."""

    def __init__(self, *seed: object) -> None:
        self._random = Random(repr(seed)).random

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self._random()

    def pick(self, items: Sequence[Item]) -> Item:
        return items[int(self._random() * len(items))]


def divided(span: Span, size: float) -> list[Span]:
    """Equal parts of about that size."""
    count = max(round((span[1] - span[0]) / size), 1)
    return list(pairwise(span[0] + (span[1] - span[0]) * step / count for step in range(count + 1)))


def bond(x: Span, y: Span, size: tuple[float, float], dice: Dice) -> Iterator[tuple[Span, Span]]:
    """Uneven blocks, in courses whose joints are staggered."""
    for row, course in enumerate(divided(y, size[1])):
        blocks = divided(x, size[0])
        length = blocks[0][1] - blocks[0][0]
        joints = [left + length / 2 for left, _ in blocks] if row % 2 else [left for left, _ in blocks[1:]]
        moved = [joint + length * dice.between(-0.17, 0.17) for joint in joints]
        yield from ((block, course) for block in pairwise([x[0], *moved, x[1]]))


def rubble_face(paint: Paint, x: Span, y: Span, seed: int = 0) -> Shape:
    """A few lighter and darker stones suggest the rest, where joints would be thinner than a texel."""
    dice = Dice(x, y, seed)
    blocks = [(block, dice.pick((-1, 0, 0, 0, 1, 1))) for block in bond(x, y, (0.72, 0.385), dice)]
    return joined(
        panel(paint + tone, (left + 0.06, right - 0.06), (low + 0.096, high))
        for ((left, right), (low, high)), tone in blocks
        if tone
    )


def rubble_block(paint: Paint, width: float, y: Span, depth: float) -> Shape:
    faces = rubble_face(paint, centred(width), y).at(z=depth / 2)
    faces += rubble_face(paint, centred(depth), y, 1).at(z=width / 2).turned(90)
    return box(paint, centred(width), y, centred(depth)) + faces.around(2)


def dressed_face(paint: Paint, x: Span, y: Span, size: tuple[float, float], joint: float, seed: int = 0) -> Shape:
    """Every block is drawn, with worn corners. What it lies on shows through as the joints."""
    dice = Dice(x, y, seed)
    return joined(
        patch(
            paint + dice.pick((0, 0, 0, 0, 0, 1)),
            clipped((left + joint, right), (low + joint, high), [joint * dice.pick((0, 0, 1, 2)) for _ in range(4)]),
        )
        for (left, right), (low, high) in bond(x, y, size, dice)
    )


def boards(paint: Paint, x: Span, y: Span, width: float = 0.3, layer: int = 1) -> Shape:
    """Upright, in alternate tones."""
    return joined(panel(paint - index % 2, board, y, layer) for index, board in enumerate(divided(x, width)))
