"""Solid props, as triangles that hold a ramp and a tone in place of a colour."""

from functools import lru_cache

import numpy as np

from tonewright.projects.settings.life import RAMP_NAMES
from tonewright.projects.settings.things import GLADE, LAMP, Thing
from tonewright.world.arrays import Array, Floats
from tonewright.world.assets.transforms import unit_length
from tonewright.world.land.grid import Land
from tonewright.world.land.mesh import face_normals
from tonewright.world.noise import generator
from tonewright.world.scene.transforms import matrices_of

# A curtain's `leaf` is its place across the strand and the metres down it; `hang` is how far the wind may carry it.
PROP_VERTEX = np.dtype(
    [
        ("position", "f4", 3),
        ("normal", "f4", 3),
        ("root", "f4", 3),
        ("paint", "f4", 2),
        ("leaf", "f4", 3),
        ("hang", "f4"),
    ]
)
FOOTPRINTS = {
    LAMP: 0.25,
    "standing_stone": 0.85,
    "willow": 0.7,
    "cottage": 3.4,
    "plinth": 4.2,
    GLADE: 2.5,
}  # radii in metres, at size 1
HEIGHTS = {"standing_stone": 3.4, "willow": 8.0, "cottage": 4.6, "plinth": 0.9, GLADE: 0.5, LAMP: 0.5}
_QUAD = np.array([(0, 0), (0, 1), (1, 1), (0, 0), (1, 1), (1, 0)])


def _quads(grid: Array) -> Array:
    """Triangles over the first two axes of a grid."""
    rows, columns = np.indices((grid.shape[0] - 1, grid.shape[1] - 1))[..., None] + _QUAD.T[:, None, None]
    return np.asarray(grid[rows, columns].reshape(-1, *grid.shape[2:]))


def solid(points: Floats, ramp: str, tone: float) -> Array:
    vertices = np.zeros(len(points), PROP_VERTEX)
    vertices["position"], vertices["paint"] = points, (RAMP_NAMES.index(ramp), tone)
    vertices["normal"] = face_normals(points.reshape(-1, 3, 3)).repeat(3, 0)
    return vertices


def _column(random: np.random.Generator, profile: list[tuple[float, float]], depth: float, lean: float) -> Floats:
    """A rough seven-sided solid, from its radius at several heights."""
    heights, radii = np.array(profile).T[..., None]
    angles = (np.arange(7) + random.uniform(-0.25, 0.25, 7)) * 2 * np.pi / 7
    radii = radii * random.uniform(0.86, 1.1, (len(profile), 7))
    x, z = radii * np.sin(angles), radii * np.cos(angles) * depth
    y = heights + x * random.uniform(-0.5, 0.5) * (heights > 0)
    rings = np.stack([x + lean * heights, y, z], -1)
    return _quads(np.concatenate([rings, rings[:, :1]], 1))


def _stone(random: np.random.Generator) -> Array:
    tall = random.uniform(2.7, 3.4)
    profile = [
        (-0.8, 0.78),
        (0.25 * tall, 0.84),
        (0.62 * tall, 0.72),
        (0.93 * tall, 0.5),
        (tall, 0.3),
        (tall + 0.03, 0),
    ]
    return solid(_column(random, profile, 0.62, random.uniform(-0.07, 0.07)), "rock", 3.5)


def _willow(random: np.random.Generator) -> Array:
    """Strands leave each bough's end like water from a fountain."""
    trunk = solid(_column(random, [(-0.8, 0.8), (0.5, 0.5), (2.5, 0.4), (6, 0.25), (6.1, 0)], 1, 0.04), "wood", 3)
    boughs = np.array(
        [(0, 7.9, 0, 1.9), *((2 * np.sin(a), 6.2 + 0.5 * np.sin(3 * a), 2 * np.cos(a), 1.7) for a in range(6))]
    )
    strands, joints = 46, 8
    crown = boughs.repeat(strands, 0)
    bearing, spread = random.uniform(0, 2 * np.pi, len(crown)), random.uniform(0.15, 1, len(crown)) ** 0.5
    outward = np.stack([np.sin(bearing), np.zeros_like(bearing), np.cos(bearing)], 1)
    along = np.linspace(0, 1, joints)[:, None]
    fall = (crown[:, 1] - 0.9) * random.uniform(0.45, 1, len(crown)) * (0.35 + 0.65 * spread) * along**1.8
    line = (
        crown[:, :3]
        + outward * (crown[:, 3] * spread * (1 - (1 - along) ** 3))[..., None]
        - fall[..., None] * (0, 1, 0)
    )
    length = np.cumsum(np.linalg.norm(np.diff(line, axis=0, prepend=line[:1]), axis=-1), 0)

    grid = np.zeros((joints, 2, len(crown)), PROP_VERTEX)
    normal = outward * along[..., None] ** 0.5 + (line * (0.15, 0, 0.15)) + (1.15 - along[..., None]) * (0, 1, 0)
    grid["position"], grid["normal"] = line[:, None], (normal / np.linalg.norm(normal, axis=-1, keepdims=True))[:, None]
    grid["paint"][..., 0] = RAMP_NAMES.index("foliage")
    grid["paint"][..., 1] = np.rint(2.2 + 1.6 * spread - 0.6 * along + random.uniform(-0.4, 0.4, len(crown)))[:, None]
    grid["leaf"][..., 0], grid["leaf"][..., 1] = np.array([[-1], [1]]), length[:, None]
    grid["leaf"][..., 2] = random.uniform(0.01, 1, len(crown))
    grid["hang"] = (fall * along * 0.3)[:, None]
    return np.concatenate([trunk, _quads(grid).T.ravel()])


def _gabled(length: float, width: float, eaves: float, ridge: float, floor: float) -> tuple[Floats, Floats]:
    """The walls and the roof of a house that runs along x."""
    plan = np.array([(-1, 1), (1, 1), (1, 0), (1, -1), (-1, -1), (-1, 0), (-1, 1)]) * (length / 2, width / 2)
    walls = np.stack(
        [np.insert(plan, 1, floor, axis=1), np.insert(plan, 1, np.where(plan[:, 1] == 0, ridge, eaves), axis=1)]
    )
    over = 0.1 * width
    section = [(eaves - over * (ridge - eaves) / width * 2, width / 2 + over), (ridge, 0)]
    roof = [
        [(x, y + 0.05, z) for x in (-length / 2 - over, length / 2 + over)]
        for y, z in (*section, (section[0][0], -section[0][1]))
    ]
    return _quads(walls), _quads(np.array(roof))


def _cottage(random: np.random.Generator) -> Array:
    length = random.uniform(5.2, 6.8)
    walls, roof = _gabled(length, 3.9, 2.1, 4.1, -1.2)
    chimney = np.concatenate(_gabled(0.6, 0.6, 4.8, 4.85, 3)) + np.array([0.36 * length, 0, 0])
    openings = [(0, 0.95, 1.6, 0), (-0.3 * length, 0.7, 1.55, 0.9), (0.3 * length, 0.7, 1.55, 0.9)]
    dark = [_gabled(wide, 3.96, top, top, sill)[0] + np.array([x, 0, 0]) for x, wide, top, sill in openings]
    return np.concatenate(
        [
            solid(walls, "snow", 3),
            solid(roof, "soil", 3),
            solid(chimney, "rock", 2),
            solid(np.concatenate(dark), "wood", 0),
        ]
    )


def _plinth(_random: np.random.Generator) -> Array:
    heights, radii = np.array([(-0.6, 4.3), (0.35, 4.3), (0.35, 3.9), (0.7, 3.9), (0.7, 4.1), (0.9, 4.1), (0.9, 0)]).T[
        ..., None
    ]
    angles = (np.arange(9) + 0.5) * np.pi / 4
    return solid(
        _quads(np.stack(np.broadcast_arrays(radii * np.sin(angles), heights, radii * np.cos(angles)), -1)), "soil", 3
    )


_MAKERS = {"standing_stone": _stone, "willow": _willow, "cottage": _cottage, "plinth": _plinth}
_VARIANTS = 12


@lru_cache(len(_MAKERS) * _VARIANTS)
def prop_shape(kind: str, variant: int) -> Array:
    return _MAKERS[kind](generator(variant, kind))


def placed_prop(shape: Array, thing: Thing, land: Land) -> Array:
    matrix, vertices = matrices_of([thing])[0], shape.copy()
    root = (thing.x, float(land.surface_at(np.array(thing.x), np.array(thing.z))) + thing.height, thing.z)
    vertices["position"] = shape["position"] @ matrix + root
    vertices["normal"], vertices["root"] = unit_length(shape["normal"] @ np.linalg.inv(matrix).T), root
    vertices["hang"] *= thing.size
    return vertices


def prop_mesh(things: tuple[Thing, ...], land: Land) -> Array:
    """Turning a prop past each 30° also gives it another shape, so that no two need look alike."""
    props = [thing for thing in things if thing.kind in _MAKERS and land.contains(np.array(thing.x), np.array(thing.z))]
    parts = (placed_prop(prop_shape(each.kind, int(each.turn / 360 * _VARIANTS)), each, land) for each in props)
    return np.concatenate([np.empty(0, PROP_VERTEX), *parts])
