"""What follows a route: creatures, birds and carried lamps."""

from collections.abc import Iterator

import numpy as np

from tonewright.exchange.engines.godot4.meshes import cards_mesh
from tonewright.exchange.engines.godot4.resources import Code, Document, Node, listed
from tonewright.projects.settings.life import SPRITE_NAMES
from tonewright.projects.settings.view import SPRITE_TEXELS_PER_METRE
from tonewright.world.arrays import Array, Floats
from tonewright.world.land.grid import Land
from tonewright.world.life.routes import Routes
from tonewright.world.scene.build import Scene
from tonewright.world.sprites.habitats import sprite_kind
from tonewright.world.sprites.scatter import INSTANCE

_HEIGHTS_A_SECOND, _MOST_HEIGHTS, _WHEEL_STEPS = 30, 20_000, 512
_NO_SHADOW = {"cast_shadow": 0, "metadata/tonewright_moves": True}


def sprite_reach(scene: Scene) -> float:
    """Metres, for the largest at its own size. An upright card leans toward the eye."""
    return 2 * float(scene.atlas.table[:, 0, 2:].max()) / SPRITE_TEXELS_PER_METRE


def _route(document: Document, times: Floats, points: Floats, heights: Floats, wades: Array, **more: object) -> Code:
    own = {
        "script": document.script("route"),
        "times": listed("PackedFloat64Array", times),
        "points": listed("PackedVector2Array", points),
        "heights": listed("PackedFloat32Array", heights),
        "wades": wades.astype(np.uint8).tobytes(),
    }
    return document.resource("Resource", own | more)


def route_resource(document: Document, routes: Routes, number: int, land: Land) -> Code:
    gone = routes.line - routes.offsets[number]
    own = (gone > -0.5) & (gone < routes.lengths[number] + 0.5)
    times, points = gone[own] - gone[own][0], routes.points[own]
    steps = np.linspace(0, times[-1], min(int(times[-1] * _HEIGHTS_A_SECOND) + 2, _MOST_HEIGHTS))
    ground = np.interp(steps, times, points)
    return _route(
        document,
        times,
        np.c_[points.real, points.imag],
        *land.footing_at(ground.real, ground.imag),
        headings=listed("PackedFloat32Array", routes.headings[own]),
        is_recorded=bool(routes.is_recorded[number]),
        start=float(routes.starts[number]),
    )


def _cards(document: Document, scene: Scene, spot: Array, own: float, picks: tuple[float, ...]) -> list[Code]:
    """The upper half of a spot's random number is mirrored."""
    spots = spot.repeat(2 * len(picks))
    spots["position"], spots["pick"], spots["random"] = 0, np.repeat(picks, 2), [own / 2, (1 + own) / 2] * len(picks)
    return [cards_mesh(document, each, sprite_reach(scene)) for each in spots[:, None]]


def creature_nodes(document: Document, scene: Scene) -> Iterator[Node]:
    if not (routes := scene.routes):
        return
    land = scene.world.land
    spot = np.zeros(1, INSTANCE)
    for number, (sprite, size) in enumerate(zip(routes.sprites.tolist(), routes.sizes.tolist(), strict=True)):
        spot["kind"], spot["rank"], spot["size"], random = sprite_kind(sprite), -1, -size, 0.02 + number * 0.382 % 0.96
        shadow = Node("Shadow", "MeshInstance3D", {"mesh": _cards(document, scene, spot, random, (0,))[0]} | _NO_SHADOW)
        spot["size"] = size
        properties = {
            "script": document.script("creature"),
            "route": route_resource(document, routes, number, land),
            "cards": _cards(document, scene, spot, random, (0, 0.5)),
            "lift": float(routes.lifts[number]),
            "radius": float(scene.atlas.table[sprite, 0, 2]) / SPRITE_TEXELS_PER_METRE / 2 * size,
        }
        yield Node(SPRITE_NAMES[sprite], "MeshInstance3D", properties | _NO_SHADOW, [] if land.is_absent else [shadow])


def bird_nodes(document: Document, scene: Scene) -> Iterator[Node]:
    if not (flocks := scene.flocks):
        return
    times = np.linspace(0, flocks.period, _WHEEL_STEPS + 1)
    wheels = np.stack([flocks.at(time)[0] for time in times.tolist()], 1)
    for wheel in wheels:
        places = wheel["position"]
        properties = {
            "script": document.script("creature"),
            "route": _route(document, times, places[:, ::2], places[:, 1], np.zeros(len(times))),
            "cards": _cards(document, scene, wheel[:1], float(wheel["random"][0]), (0,)),
            "flies": True,
        }
        yield Node("bird", "MeshInstance3D", properties | _NO_SHADOW)
