"""The village's paints, and the walls, roofs and fittings that its houses are put together from."""

from collections import defaultdict
from math import atan2, degrees, hypot, sin

from scripts.kit.patterns import Dice, divided, rubble_block
from scripts.kit.shapes import (
    Paint,
    Piece,
    Shape,
    Span,
    arched,
    box,
    centred,
    clipped,
    joined,
    lathe,
    panel,
    patch,
    post,
    prism,
    strip,
)

TILE = Paint("roof", "#b45e4a")
SLATE = Paint("slate", "#4a86ac")
PLASTER = Paint("plaster", "#e6d9bc")
TIMBER = Paint("timber", "#87603f")
STONE = Paint("stone", "#8c8b94")
GREEN = Paint("green paint", "#4f8a52")
WINDOW = Paint("window", "#f2cc3c", "#ffd898")
EMBER = WINDOW.glowing("window shade", "#ff5a00")
LANTERN = WINDOW.glowing("lantern", "#ffffe0")

BEAM = 0.236  # two texels, on a wall seen at 45°
FRAME = TIMBER - 1
_EAVES, _COURSE, _TILE_WIDTH = 0.32, 0.56, 0.472


def window(width: float, y: Span, is_lit: bool = True) -> Shape:
    x, middle = centred(width), (y[0] + y[1]) / 2
    upper, lower = (EMBER, WINDOW) if is_lit else (SLATE - 2, SLATE - 1)
    shape = panel(FRAME, centred(width + BEAM), (y[0] - 0.1, y[1] + 0.1), 3)
    shape += panel(lower, x, y, 4) + panel(upper, x, (y[1] - 0.2, y[1]), 5)
    return shape + panel(FRAME, centred(0.118), y, 6) + panel(FRAME, x, centred(0.096, middle), 6)


def shuttered(width: float, y: Span, paint: Paint) -> Shape:
    shutters = joined(panel(paint, centred(0.35, side * (width / 2 + 0.29)), y, 4) for side in (-1, 1))
    return window(width, y) + shutters


def flower_box(width: float, y: float) -> Shape:
    shape = box(TIMBER, centred(width), (y - 0.3, y - 0.1), (0, 0.25))
    for index, x in enumerate(divided(centred(width), 0.26)):
        shape += box(TILE + 1 if index % 2 else GREEN, x, (y - 0.1, y + 0.06), (0.05, 0.3))
    return shape


def door(width: float = 1.1, height: float = 2.0, paint: Paint = TIMBER) -> Shape:
    shape = patch(STONE + 1, arched(width + 0.48, (0, height + 0.24)), 3)
    shape += patch(FRAME - 1, arched(width, (0, height)), 4) + patch(paint, arched(width - 0.2, (0, height - 0.15)), 5)
    shape += panel(paint - 1, centred(0.118), (0, height - 0.15), 6)
    shape += joined(panel(FRAME - 1, centred(width - 0.2), centred(0.1, y), 7) for y in (0.55, 1.3))
    return shape + box(STONE + 1, centred(width + 0.5), (0, 0.18), (0, 0.5))


def lantern() -> Shape:
    """It hangs from the origin."""
    cap = lathe(FRAME - 1, [(0.26, -0.3), (0.06, -0.08), (0.06, 0)], 4)
    glass = lathe(LANTERN, [(0.17, -0.88), (0.24, -0.3)], 4)
    return cap + glass + lathe(FRAME - 1, [(0.06, -1.08), (0.19, -0.88)], 4)


def _framing(width: float, y: Span, bays: str) -> tuple[Shape, Shape]:
    """Timbers, and windows. A bay is a lit `w` or dark `d` window, `f` with flowers, a brace, or a blank `-`."""
    low, high = y
    timbers = joined(panel(FRAME, centred(width), rail, 2) for rail in ((low, low + 0.2), (high - 0.2, high)))
    timbers += panel(PLASTER - 1, centred(width), (high - 0.4, high))
    timbers += panel(FRAME, (width / 2 - BEAM, width / 2), y, 2)
    windows = Shape()
    for bay, (left, right) in zip(bays, divided((-width / 2, width / 2 - BEAM), width / len(bays)), strict=True):
        timbers += panel(FRAME, (left, left + BEAM), y, 2)
        middle, sill = (left + BEAM + right) / 2, low + 0.68
        if bay in "wdf":
            timbers += panel(FRAME, (left, right), (sill - 0.2, sill), 2)
            windows += window(0.826, (sill, min(sill + 1.06, high - 0.3)), bay != "d").at(middle)
            windows += flower_box(1.2, sill - 0.05).at(middle) if bay == "f" else Shape()
        if bay in "/x":
            timbers += patch(FRAME, strip((left + BEAM, low + 0.1), (right, high - 0.1), 0.19), 2)
        if bay in "\\x":
            timbers += patch(FRAME, strip((right, low + 0.1), (left + BEAM, high - 0.1), 0.19), 2)
    return timbers, windows


def _slope(paint: Paint, length: float, run: float, rise: float, eaves: float) -> Shape:
    """Courses of tiles that fall toward +z from a ridge along x at the origin."""
    dice, x = Dice(length, run, rise), centred(length)
    fall = hypot(run, rise) * (1 + eaves / run)
    lean = degrees(atan2(run, rise))
    shape = box(FRAME - 1, x, (-fall, 0), (-0.12, 0.04))
    for row, (low, high) in enumerate(divided((-fall, 0), _COURSE)):
        course = box(paint - 1, x, (0, high - low), (-0.05, 0))
        for left, right in divided(x, _TILE_WIDTH):
            shift = row % 2 * (right - left) / 2
            tile = (left + shift, min(right + shift, x[1]))
            tone = dice.pick((0, 0, 0, 0, 0, 0, 0, 1)) if row else dice.pick((0, 0, 0, -1))
            cuts = (0.11, 0.11, 0, 0) if tile[1] - tile[0] > 0.3 else (0, 0, 0, 0)
            course += patch(paint + tone, clipped(tile, (0.13, high - low), cuts))
            if dice.between(0, 1) < 0.55 and tile[1] - tile[0] > 0.3:
                course += panel(paint - 1, (tile[0], tile[0] + 0.118), (0.13, 0.36), 2)
            if row == 0 or sin(tile[0] * 1.3 + row * 2.4) + dice.between(-0.4, 0.4) > 0.55:
                # Upright, so that it holds no snow and the courses still show in winter.
                course += panel(paint - 1, tile, (0, 0.1), 0).tilted(lean + 4)
        shape += course.tilted(-4).at(y=low, z=0.12)
    barge = joined(box(TIMBER, centred(0.16, end), (-fall, 0.1), (-0.14, 0.17)) for end in x)
    return (shape + barge).tilted(-lean)


def roof(paint: Paint, length: float, span: float, rise: float, eaves: float = _EAVES) -> Shape:
    """Its ridge runs along x, over walls whose tops are at y = 0."""
    ridge = box(paint + 1, centred(length + 2 * eaves + 0.1), (0, 0.26), centred(0.26))
    return (_slope(paint, length + 2 * eaves, span / 2, rise, eaves).around(2) + ridge).at(y=rise)


class House:
    """Gathers shapes into named parts. Each storey stands on the one before, and may jut out over it."""

    def __init__(self, floor: float = 0) -> None:
        self.parts: defaultdict[str, Shape] = defaultdict(Shape)
        self.top, self.width, self.depth = floor, 0.0, 0.0

    def piece(self) -> Piece:
        return {name: shape for name, shape in self.parts.items() if shape.surfaces}

    def on_front(self, part: str, shape: Shape) -> None:
        self.parts[part] += shape.at(z=self.depth / 2)

    def on_sides(self, part: str, shape: Shape) -> None:
        self.parts[part] += shape.at(z=self.width / 2).turned(90).around(2)

    def _raise(self, width: float, depth: float, height: float) -> Span:
        self.width, self.depth, self.top = width, depth, self.top + height
        return self.top - height, self.top

    def stone_storey(self, width: float, depth: float, height: float) -> None:
        self.parts["walls"] += rubble_block(STONE, width, self._raise(width, depth, height), depth)

    def timber_storey(self, width: float, depth: float, height: float, front: str, sides: str) -> None:
        y = self._raise(width, depth, height)
        self.parts["walls"] += box(PLASTER, centred(width), y, centred(depth))
        for part, across, along in zip(
            ("walls", "windows"), _framing(width, y, front), _framing(depth, y, sides), strict=True
        ):
            self.parts[part] += across.at(z=depth / 2).around(2)
            self.on_sides(part, along)

    def gabled_roof(self, paint: Paint, rise: float, faces_front: bool = False, is_boarded: bool = False) -> None:
        length, span = (self.depth, self.width) if faces_front else (self.width, self.depth)
        for part, shape in _gabled(paint, length, span, rise, is_boarded).items():
            self.parts[part] += shape.turned(90 * faces_front).at(y=self.top)

    def join(self, wing: "House", x: float, z: float) -> None:
        for part, shape in wing.parts.items():
            self.parts[part] += shape.at(x, 0, z)

    def dormer(self, paint: Paint, x: float, y: float, z: float) -> None:
        walls = prism(PLASTER, [(-0.65, 0), (0.65, 0), (0.65, 1), (0, 1.6), (-0.65, 1)], (-1.4, 0))
        self.parts["roof"] += (walls + roof(paint, 1.4, 1.3, 0.62, 0.2).turned(90).at(0, 1, -0.7)).at(x, y, z)
        self.parts["windows"] += window(0.7, (0.25, 1)).at(x, y, z)

    def chimney(self, x: float, z: float, y: Span, width: float = 0.85) -> None:
        cap = post(STONE + 1, width + 0.24, (y[1], y[1] + 0.2)) + post(STONE - 2, width - 0.3, (y[1], y[1] + 0.21))
        pot = lathe(TILE, [(0.2, y[1]), (0.16, y[1] + 0.65)], 4)
        self.parts["chimney"] += (rubble_block(STONE, width, y, width) + cap + pot).at(x, 0, z)


def _gabled(paint: Paint, length: float, span: float, rise: float, is_boarded: bool) -> dict[str, Shape]:
    half = span / 2
    face = panel(FRAME, centred(span), (0, 0.2), 2)
    if is_boarded:
        for index, (left, right) in enumerate(divided(centred(span), 0.354)):
            tops = [(x, rise * (1 - abs(x) / half)) for x in (right, left)]
            face += patch(TIMBER + index % 2, [(left, 0), (right, 0), *tops])
    else:
        collar = rise * 0.55
        face += panel(FRAME, centred(span * 0.45), centred(0.2, collar), 2)
        face += panel(FRAME, centred(BEAM), (collar, rise - 0.2), 2)
        face += joined(panel(FRAME, centred(BEAM, x), (0, collar), 2) for x in centred(span * 0.36))
    light = window(0.6, (0.45, min(rise * 0.55 - 0.2, 1.3))) if rise > 2 else Shape()
    walls = prism(PLASTER, [(-half, 0), (half, 0), (0, rise)], centred(length)) + face.at(z=length / 2).around(2)
    return {
        "walls": walls.turned(90),
        "windows": light.at(z=length / 2).around(2).turned(90),
        "roof": roof(paint, length, span, rise),
    }
