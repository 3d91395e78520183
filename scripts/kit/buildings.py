"""The village's houses, inn and windmill."""

from math import atan2, degrees

from scripts.kit.carpentry import (
    EMBER,
    FRAME,
    GREEN,
    PLASTER,
    SLATE,
    STONE,
    TILE,
    TIMBER,
    WINDOW,
    House,
    door,
    lantern,
    roof,
    shuttered,
    window,
)
from scripts.kit.patterns import boards, divided, rubble_face
from scripts.kit.rigging import Animated, Clip, about
from scripts.kit.shapes import Hinged, Piece, Shape, arched, box, centred, joined, lathe, panel, patch, post


def _wall_lantern(x: float, y: float) -> Shape:
    return (box(FRAME - 1, centred(0.12), (0, 0.12), (0, 0.6)) + lantern().at(z=0.5)).at(x, y)


def cottage() -> Piece:
    house = House()
    house.stone_storey(6.1, 4.1, 0.77)
    house.timber_storey(6, 4, 2.3, "f-w/", "\\w/")
    house.on_front("door", door(paint=GREEN).at(-0.7, 0, 0.06))
    house.gabled_roof(TILE, 2.5)
    house.dormer(TILE, 0.8, 3.5, 1.75)
    house.chimney(-1.9, 0, (4.4, 6.3))
    return house.piece()


def gabled_house() -> Piece:
    house = House()
    house.stone_storey(4, 5.4, 2.5)
    house.on_front("door", door().at(-0.9))
    house.on_front("windows", window(0.826, (0.9, 1.86)).at(0.95))
    house.on_sides("windows", shuttered(0.826, (0.9, 1.86), GREEN).at(-0.8))
    house.timber_storey(4.6, 6, 2.5, "fxf", "\\wd/")
    house.gabled_roof(TILE, 3.1, faces_front=True)
    house.chimney(0.9, -1.4, (6, 8.5))
    return house.piece()


def tall_house() -> Piece:
    house = House()
    house.stone_storey(3.8, 3.8, 2.4)
    house.on_front("door", door(paint=TILE).at(0.6))
    house.on_sides("windows", window(0.826, (0.9, 1.86)))
    house.timber_storey(4.2, 4.2, 2.1, "\\w/", "d/w")
    house.timber_storey(4.7, 4.7, 2.4, "wxw", "\\f/")
    house.gabled_roof(SLATE, 3.2, faces_front=True)
    house.chimney(1, 0.2, (7.6, 10))
    return house.piece()


def boathouse() -> Piece:
    house = House()
    house.stone_storey(4.1, 5.1, 0.4)
    house.timber_storey(4, 5, 2.1, "---", "/w\\")
    gate = patch(FRAME, arched(2.7, (0, 2.45)), 3) + patch(FRAME - 1, arched(2.3, (0, 2.25)), 4)
    house.on_front("door", (gate + boards(SLATE, (-1.15, 0), (0, 1.6), layer=5)).at(z=0.06))
    house.gabled_roof(SLATE, 2.1, faces_front=True, is_boarded=True)
    house.chimney(0.9, -1.4, (3.2, 4.9), 0.7)
    return house.piece()


def farmhouse() -> Piece:
    house = House()
    house.stone_storey(6.4, 4.4, 2.7)
    house.on_front("door", door(paint=TILE).at(0.9))
    house.on_front("windows", shuttered(0.826, (0.8, 1.76), TILE).at(-1.6))
    house.on_sides("windows", shuttered(0.826, (0.9, 1.86), TILE))
    house.gabled_roof(SLATE, 2.8)
    house.dormer(SLATE, -1.2, 3.2, 1.9)
    house.chimney(2.2, 0, (4.4, 6.3), 1)
    return house.piece()


def inn() -> Piece:
    house = House()
    house.stone_storey(9.4, 5.4, 2.7)
    doorway = door(1.5, 2.2) + patch(EMBER, arched(1.3, (0.18, 2.05)), 8) + panel(WINDOW, (-0.65, 0.3), (0.2, 1.4), 9)
    house.on_front("door", doorway.at(-1.9))
    house.on_front("windows", joined(shuttered(1.06, (0.9, 1.96), GREEN).at(x) for x in (0.7, 3.2)))
    house.on_front("lantern", _wall_lantern(-3.7, 2.2))
    house.on_sides("windows", joined(window(0.826, (0.9, 1.96)).at(x) for x in (-1.2, 1.2)))
    house.timber_storey(10, 6, 2.6, "/---wxf", "w\\/w")
    house.gabled_roof(TILE, 3.5)
    bay = House(floor=2.9)
    bay.timber_storey(4.2, 3.2, 2.7, "fxf", "--")
    bay.gabled_roof(TILE, 2.7, faces_front=True)
    house.join(bay, -1.9, 2)
    house.dormer(TILE, 2.6, 6, 2.45)
    house.chimney(3.7, -0.5, (7, 9.6), 1)
    house.chimney(-3.9, -0.5, (7, 9.3))
    board = box(GREEN, centred(0.1), (-1.05, -0.15), (0.45, 1.4))
    tankard = panel(PLASTER, (-0.25, 0.15), (-0.85, -0.35)) + panel(PLASTER, (0.15, 0.33), (-0.7, -0.5))
    sign = (
        board + tankard.at(z=0.05).around(2).turned(90).at(z=0.92) + box(FRAME - 1, centred(0.12), (0, 0.14), (0, 1.6))
    )
    house.on_front("sign", sign.at(4.85, 3.3))
    return house.piece()


def _sail() -> Shape:
    spar = box(FRAME, centred(0.22), (0, 5), (0, 0.2))
    cloth = box(PLASTER, (0.11, 1.3), (1.1, 4.9), (0.02, 0.08))
    battens = joined(panel(TIMBER + 1, (0.11, 1.3), centred(0.13, y)) for y, _ in divided((1.1, 4.9), 0.76))
    tip = panel(TILE, (0.11, 1.3), (4.14, 4.9), 2)
    return spar + cloth + (battens + tip).at(z=0.08) + box(TIMBER, (1.24, 1.38), (1.05, 4.95), (0, 0.12))


def windmill() -> Animated:
    base, foot, neck, top = 2.3, 2.1, 1.45, 7.2
    walls = lathe(STONE, [(base, 0), (base, 2.7)]) + rubble_face(STONE, centred(1.9), (0, 2.7)).at(z=base).around(8)
    walls += lathe(PLASTER, [(foot, 2.7), (neck, top)])
    lean = degrees(atan2(foot - neck, top - 2.7))
    walls += lathe(FRAME, [(foot + 0.02, 2.7), (foot, 3)]) + lathe(FRAME, [(neck + 0.1, top - 0.5), (neck + 0.1, top)])
    walls += rubble_face(PLASTER - 1, centred(1.3), (0.3, 1.1)).tilted(-lean).at(0, 2.7, foot).turned(45).around(4)
    cap = joined(
        lathe(TILE - step % 2, [(wide, top + step * 0.4), (narrow, top + step * 0.4 + 0.4)])
        for step, (wide, narrow) in enumerate(((1.9, 1.7), (1.75, 1.5), (1.55, 1.2), (1.25, 0.8), (0.85, 0.3)))
    )
    cap += post(FRAME, 0.2, (top + 2, top + 2.7)) + roof(TILE, 1.2, 1.2, 0.6, 0.15).turned(90).at(0, top + 0.8, 1.4)
    hub = lathe(FRAME - 1, [(0.36, -1.2), (0.36, 0.25), (0.15, 0.5)]).tilted(90)
    lights = window(0.6, (1.7, 2.55)).tilted(-lean).at(0, 2.7, foot).around(4)
    parts: Piece = {
        "walls": walls,
        "ledge": lathe(STONE + 1, [(base + 0.12, 2.55), (base + 0.12, 2.75)]),
        "door": door().at(z=base),
        "windows": lights + window(0.6, (1, 1.8)).at(z=base).turned(90),
        "roof": cap,
        "sails": Hinged(hub + joined(_sail().rolled(32 + 90 * arm) for arm in range(4)), (0, top + 0.7, 2.5)),
    }
    # A quarter turn brings the sails back to how they look, and fits a short loop without racing.
    return Animated(parts, {"Turn": Clip(4, 1, lambda phase: {("sails", "rotation"): about(2, -90 * phase)})})
