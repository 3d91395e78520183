"""Solid props, as triangles that hold a ramp and a tone in place of a colour."""

from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import compress

import numpy as np

from tonewright.projects.settings.life import RAMP_NAMES
from tonewright.projects.settings.things import BODILESS, GLADE, Thing
from tonewright.world.arrays import Array, Floats, joined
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
    **dict.fromkeys(BODILESS, 0.25),
    "standing_stone": 0.85,
    "willow": 0.7,
    "cottage": 3.4,
    "plinth": 4.2,
    GLADE: 2.5,
}  # radii in metres, at size 1
HEIGHTS = {
    "standing_stone": 3.4,
    "willow": 8.0,
    "cottage": 4.6,
    "plinth": 0.9,
    **dict.fromkeys([GLADE, *BODILESS], 0.5),
}
_LOCK = (0.6, 0.88, 1, 0.74)  # the lengths of strands that hang together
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


def _tier(random: np.random.Generator, top: Floats, radius: float, drop: float, tone: float) -> Array:
    """An umbrella of strands. Neighbours share their edges, so that no sky shows between them, and end in points."""
    locks = int(radius * 8.5)
    strands = locks * len(_LOCK)
    bearing = ((np.arange(strands) + np.array([[0], [1]])) * 2 * np.pi / strands)[None]
    reach, fall = np.array([(0, 0), (0.4, 0.07), (0.72, 0.28), (0.93, 0.65), (1, 1.15), (1, 1.15), (1, 1.15)]).T[
        ..., None, None
    ]
    fall = np.broadcast_to(fall * radius, (len(reach), 2, strands)).copy()
    hem = drop * np.outer(random.uniform(0.25, 1, locks), _LOCK).ravel()
    fall[-2:] += np.stack([hem, hem + 0.3])[:, None]
    bearing = np.concatenate([bearing.repeat(len(reach) - 1, 0), bearing.mean(1, keepdims=True).repeat(2, 1)])
    outward = np.stack([np.sin(bearing), np.zeros_like(bearing), np.cos(bearing)], -1)

    grid = np.zeros(fall.shape, PROP_VERTEX)
    grid["position"] = top + outward * (radius * reach)[..., None] - fall[..., None] * (0, 1, 0)
    grid["normal"] = unit_length(
        outward * reach[..., None] + top * (0.2, 0, 0.2) + (1.25 - reach[..., None]) * (0, 1, 0)
    )
    grid["leaf"][..., 1] = (fall + radius * reach) * 0.17 + random.random(strands)
    grid["leaf"][..., 2] = random.uniform(0.01, 1)  # the whole tier steps together in the wind
    grid["hang"] = 0.22 * np.maximum(fall - 0.65 * radius, 0)
    triangles = _quads(grid).reshape(len(reach) - 1, len(_QUAD), strands)
    down = np.arange(len(triangles))[:, None, None]
    triangles["paint"][..., 0] = RAMP_NAMES.index("foliage")
    triangles["paint"][..., 1] = np.rint(tone + 0.9 - 0.25 * down + random.uniform(-0.3, 0.3, strands))
    return np.asarray(triangles.transpose(2, 0, 1).ravel())


def _tiered_willow(random: np.random.Generator) -> Array:
    trunk = solid(_column(random, [(-0.8, 0.8), (0.5, 0.5), (2.5, 0.4), (6, 0.25), (6.1, 0)], 1, 0.04), "wood", 3.6)
    tiers = [_tier(random, np.array([0, 6.6, 0]), 2.3, 1.2, 1.4)]  # the dark inside of the crown
    rings = ((1, 0.2, 7.9, 1.4, 1.0, 3.6), (5, 1.4, 7.2, 1.25, 1.9, 3.4), (8, 2.55, 6.0, 1.1, 3.7, 3.2))
    for count, out, height, radius, drop, tone in rings:
        for bearing in (np.arange(count) + random.random() + random.uniform(-0.2, 0.2, count)) * 2 * np.pi / count:
            top = np.array(
                [out * np.sin(bearing), height - random.uniform(0, 0.7) * (count > 1), out * np.cos(bearing)]
            )
            tiers.append(_tier(random, top, radius * random.uniform(0.88, 1.1), drop * random.uniform(0.6, 1), tone))
    return np.concatenate([trunk, *tiers])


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


def _block(middle: tuple[float, float], sides: tuple[float, float], low: float, high: float) -> Floats:
    walls = _gabled(*sides, high, high, low)[0]
    lid = _quads(np.array([[(x * sides[0], high, z * sides[1]) for x in (-0.5, 0.5)] for z in (0.5, -0.5)]))
    return np.asarray(np.concatenate([walls, lid]) + np.array([middle[0], 0, middle[1]]))


def _slates(random: np.random.Generator, length: float, slope: Floats) -> Array:
    """Courses up both sides of a roof. `slope` is the height and the z of the eaves, and of the ridge."""
    cuts = np.array([0, 0.2, 0.26, 0.46, 0.52, 0.72, 0.78, 1])[:, None]
    y, z = (slope[0] + cuts * (slope[1] - slope[0])).T[..., None]
    x = np.linspace(-length / 2, length / 2, 11)
    plane = _quads(np.stack(np.broadcast_arrays(x, y, z), -1))
    roof = solid(np.concatenate([plane, plane * (-1, 1, -1)]), "soil", 0)
    is_seam = np.arange(len(cuts) - 1)[:, None] % 2
    roof["paint"][:, 1] = (2 - np.maximum(is_seam, random.random((2, len(is_seam), len(x) - 1)) < 0.1)).repeat(
        len(_QUAD)
    )
    return roof


def _detailed_cottage(random: np.random.Generator) -> Array:
    """It fills the plain one's box, from which footprints and selection are still taken."""
    length = random.uniform(5.2, 6.8)
    walls, _ = _gabled(length, 3.9, 2.1, 4.1, -1.2)
    door, end = random.choice([-0.1, 0.1]) * length, length / 2 - 0.45
    windows = (-0.33 * length, 0.33 * length)
    # A gable over each door, with a window in it, runs across the ridge.
    gable, cap = (part[:, ::-1] * (1, 1, -1) + (door, 0, 0) for part in _gabled(4.2, 1.9, 2.5, 3.6, -1.2))
    dark = [
        _block((door, 0), (0.9, 4.28), 0, 1.55),
        _block((door, 0), (0.55, 4.28), 2.15, 2.8),
        _block((0, 0), (length + 0.1, 0.7), 2.3, 3.0),
        *(_block((x, 0), (0.8, 4.02), 0.65, 1.4) for x in windows),
        *(_block((0, z), (length + 0.1, 0.7), 0.65, 1.4) for z in (-0.9, 0.9)),
        *(_block((x, 0), (0.45, 0.45), 4.7, 4.9) for x in (-end, end)),
    ]
    timber = [
        _block((0, 0), (length + 0.8, 0.36), 3.95, 4.22),
        *(_block((x, 0), (1.05, 4.1), 0.5, 0.65) for x in windows),
    ]
    return np.concatenate(
        [
            solid(
                np.concatenate([walls, gable, *(_block((x, 0), (0.8, 0.8), 3, 4.7) for x in (-end, end))]), "snow", 4
            ),
            _slates(random, length + 0.78, np.array([(2.0, 2.3), (4.15, 0)])),
            solid(cap, "soil", 2),
            solid(_block((0, 0), (length + 0.12, 4.02), -1.2, 0.25), "rock", 2),
            solid(np.concatenate(timber), "wood", 2),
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
_DETAILED_MAKERS = _MAKERS | {"willow": _tiered_willow, "cottage": _detailed_cottage}
_VARIANTS = 12
_MOST_KEPT = 64  # a page of things, so that dragging one turns none of the others again


@cache
def prop_shape(kind: str, variant: int, is_detailed: bool = False) -> Array:
    return (_DETAILED_MAKERS if is_detailed else _MAKERS)[kind](generator(variant, kind))


def variant_of(prop: Thing) -> int:
    """Turning a prop past each 30° also gives it another shape, so that no two need look alike."""
    return int(prop.turn / 360 * _VARIANTS)


@lru_cache(_MOST_KEPT)
def _turned(kind: str, variant: int, size: float, matrix: tuple[float, ...], is_detailed: bool) -> tuple[Array, Floats]:
    """Its vertices, and their exact positions from its root."""
    vertices, rows = prop_shape(kind, variant, is_detailed).copy(), np.reshape(matrix, (3, 3))
    vertices["normal"] = unit_length(vertices["normal"] @ np.linalg.inv(rows).T)
    vertices["hang"] *= size
    return vertices, vertices["position"] @ rows


@dataclass(frozen=True, eq=False)
class Props:
    """Some props, as one mesh."""

    vertices: Array
    forms: Floats  # for each, all that its vertices depend on
    boxes: Floats  # for each, its least and greatest corners

    @classmethod
    def none(cls) -> "Props":
        return cls(np.empty(0, PROP_VERTEX), np.empty((0, 15), np.float32), np.empty((0, 2, 3)))


def placed_props(things: tuple[Thing, ...], land: Land, is_detailed: bool = False) -> Props:
    props = [thing for thing in things if thing.kind in _MAKERS]
    x, lift, z = np.reshape([(thing.x, thing.height, thing.z) for thing in props], (-1, 3)).T
    on_land = land.contains(x, z)
    if not (props := list(compress(props, on_land))):
        return Props.none()
    roots, matrices = np.stack([x, land.surface_at(x, z) + lift, z], 1)[on_land], matrices_of(props).reshape(-1, 9)
    shapes = [(thing.kind, variant_of(thing), thing.size) for thing in props]
    turned = [
        _turned(*shape, tuple(matrix), is_detailed) for shape, matrix in zip(shapes, matrices.tolist(), strict=True)
    ]
    vertices, counts = joined((each for each, _ in turned), PROP_VERTEX), [len(each) for each, _ in turned]
    vertices["root"] = each_root = roots.repeat(counts, 0)
    vertices["position"] = points = np.concatenate([each for _, each in turned]) + each_root
    boxes = np.stack([end.reduceat(points, np.cumsum(counts) - counts) for end in (np.minimum, np.maximum)], 1)
    numbers = [
        (list(_MAKERS).index(kind) + len(_MAKERS) * is_detailed, variant, size) for kind, variant, size in shapes
    ]
    return Props(vertices, np.hstack([numbers, roots, matrices], dtype=np.float32), boxes)
