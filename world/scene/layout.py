"""Where things stand and what room they take, as arrays. Picking, handles and arranging all read it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress, count, product, repeat
from operator import is_not

import numpy as np

from tonewright.projects.settings.life import SPRITE_NAMES
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.things import BODILESS, GLADE, PROPS, Creatures, Thing
from tonewright.projects.settings.view import SPRITE_TEXELS_PER_METRE
from tonewright.world.animation.sighting import posed_box
from tonewright.world.arrays import Array, Floats, Ints, Mask
from tonewright.world.clock import Clock
from tonewright.world.land.grid import Land
from tonewright.world.life.routes import Routes, routes
from tonewright.world.scene.models import shown_model
from tonewright.world.scene.props import FOOTPRINTS, prop_shape
from tonewright.world.scene.transforms import about, matrices_of
from tonewright.world.sprites.art import project_sprites

_FLAGS = ("is_sprite", "is_solid", "is_lamp", "is_hidden", "is_locked", "moves")
# `is_lamp` is true of all that has only a marker to be held by, so of smoke and sparks too.
# `box` is the least and greatest corners before `matrix`. After it, `middle` is from the origin to the box's centre,
# `size` is along the thing's own axes, and `half` is half of what it spans along the world's.
_ROW = np.dtype(
    [
        *((name, "f8", 3) for name in ("origin", "middle", "size", "half")),
        ("lift", "f8"),
        ("matrix", "f8", (3, 3)),
        ("box", "f8", (2, 3)),
        *((name, "?") for name in (*_FLAGS, "is_actor", "is_walking")),
    ],
    align=True,
)
CORNERS = np.array(list(product((0, 1), repeat=3)))
_LAMP_HALF, _GLADE_HEIGHT = 0.15, 0.05  # metres
_FEW = 16  # changed things; with more, they may only have changed places in the list
_FLOOR_THINNESS = 0.16  # a floor is at most this high, for each metre of its shorter side


def shape_of(prop: Thing) -> Array:
    """Its vertices. Each 30° of its turn has a shape of its own."""
    return prop_shape(prop.kind, int(prop.turn / 30))


def _standing(width: float, height: float, depth: float) -> Floats:
    return np.array([(-width / 2, 0, -depth / 2), (width / 2, height, depth / 2)])


def _own_box(project: Project, thing: Thing) -> Floats:
    if thing.kind == "model":
        model, scale, anchor = shown_model(project.models[thing.model])
        return np.asarray((_standing(*model.extent) - anchor) * scale)
    if thing.kind in PROPS:
        points = shape_of(thing)["position"]
        return np.array([points.min(0) * (1, 0, 1), points.max(0)])  # without its foundations
    if thing.kind in BODILESS:
        return np.array([[-_LAMP_HALF] * 3, [_LAMP_HALF] * 3])
    if thing.kind == GLADE:
        return _standing(2 * FOOTPRINTS[GLADE], _GLADE_HEIGHT, 2 * FOOTPRINTS[GLADE])
    drawing = project_sprites(project.sprites)[SPRITE_NAMES.index(thing.kind)].drawing[0]
    return _standing(len(drawing[0]), len(drawing), len(drawing[0])) / SPRITE_TEXELS_PER_METRE


def _ground(rows: Array, land: Land) -> None:
    x, _, z = rows["origin"].T
    rows["origin"][:, 1] = land.surface_at(x, z) + rows["lift"]


def _measure(rows: Array) -> None:
    low, high = rows["box"].swapaxes(0, 1)
    edges = (high - low)[..., None] * rows["matrix"]
    rows["middle"] = ((low + high)[..., None] / 2 * rows["matrix"]).sum(1)
    rows["size"], rows["half"] = np.linalg.norm(edges, axis=2), np.abs(edges).sum(1) / 2


def _rows(project: Project, things: Sequence[Thing], land: Land) -> Array:
    rows = np.zeros(len(things), _ROW)
    if not things:
        return rows
    keys = [(t.kind, t.model, t.turn if t.kind in PROPS else 0) for t in things]
    boxes = {key: _own_box(project, thing) for key, thing in dict(zip(keys, things, strict=True)).items()}
    rows["box"] = [boxes[key] for key in keys]
    x, z, rows["lift"], size, *flags = np.array(
        [
            (t.x, t.z, t.height, t.size, t.is_sprite, t.is_solid, t.kind in BODILESS, t.hidden, t.locked, t.moves)
            for t in things
        ]
    ).T
    for name, column in zip(_FLAGS, flags, strict=True):
        rows[name] = column
    rows["origin"][:, 0], rows["origin"][:, 2] = x, z
    rows["matrix"] = np.where(rows["is_sprite"][:, None, None], size[:, None, None] * np.eye(3), matrices_of(things))
    rows["is_actor"] = [thing.is_actor for thing in things]
    _measure(rows)
    _ground(rows, land)
    return rows


@dataclass(frozen=True, eq=False)
class Layout:
    project: Project  # for its models and sprites
    things: tuple[Thing, ...]
    land: Land
    rows: Array  # one for each thing
    clock: Clock | None = None  # if it shows actors as they are at a moment, and not at rest in their places

    @classmethod
    def of(cls, project: Project, land: Land, things: Iterable[Thing] | None = None) -> "Layout":
        """Of the project's things, or of others that use its models."""
        things = project.things if things is None else tuple(things)
        return cls(project, things, land, _rows(project, things, land))

    def updated(self, project: Project, land: Land) -> "Layout":
        """The project's layout. Only things that this one lacks are worked out."""
        if (project.models, project.sprites) != (self.project.models, self.project.sprites):
            return Layout.of(project, land)
        things, is_same_land = project.things, land is self.land or land == self.land
        if things is self.things and is_same_land:
            return self
        new = list(compress(count(), map(is_not, things, self.things)))
        if len(things) == len(self.things) and len(new) <= _FEW:
            rows = self.rows.view(np.uint8).copy().view(_ROW)  # many times faster than field by field
        else:
            known = dict(zip(map(id, self.things), count()))
            sources = np.fromiter(map(known.get, map(id, things), repeat(-1)), int, len(things))
            rows = self.rows.take(sources) if self.things else np.zeros(len(things), _ROW)
            new = np.flatnonzero(sources < 0).tolist()
        rows[new] = _rows(project, [things[index] for index in new], land)
        if not is_same_land:
            _ground(rows, land)
        return Layout(project, things, land, rows)

    @cached_property
    def _cast(self) -> tuple[Ints, Array, Routes | None]:
        """The actors, their rows with boxes round all that they play, and the routes of those that move."""
        indices = np.flatnonzero(self.rows["is_actor"])
        things, rows = tuple(self.things[index] for index in indices.tolist()), self.rows[indices]
        for row, thing in zip(rows, things, strict=True):
            if (box := posed_box(self.project.models, thing)) is not None:
                row["box"] = box
        return indices, rows, routes(things, Creatures(), 0)

    def at(self, clock: Clock, step_rate: float = 0) -> "Layout":
        """As it is seen then, for picking and marking. Arranging goes by the places that things start from."""
        if self.clock or not self.rows["is_actor"].any():
            return self
        indices, cast, walks = self._cast
        rows, cast, moves = self.rows.view(np.uint8).copy().view(_ROW), cast.copy(), cast["moves"]
        if walks:
            ground, headings, cast["is_walking"][moves] = walks.strides(Clock(clock.stepped(step_rate), clock.loop))
            cast["origin"][moves, ::2] = ground
            cast["matrix"][moves] = cast["matrix"][moves] @ about(1, headings)
            _ground(cast, self.land)
        _measure(cast)
        rows[indices] = cast
        return replace(self, rows=rows, clock=clock)

    def part(self, indices: Iterable[int]) -> "Layout":
        chosen = list(indices)
        return replace(self, things=tuple(self.things[index] for index in chosen), rows=self.rows[chosen])

    def with_things(self, things: Iterable[Thing]) -> "Layout":
        return Layout.of(self.project, self.land, things)

    @property
    def origins(self) -> Floats:
        return self.rows["origin"]

    @cached_property
    def centres(self) -> Floats:
        return np.asarray(self.origins + self.rows["middle"])

    @cached_property
    def radii(self) -> Floats:
        return np.asarray(np.sqrt(np.einsum("ij,ij->i", self.rows["size"], self.rows["size"])) / 2)

    @cached_property
    def corners(self) -> Floats:
        """[thing, corner, axis], in the order of `CORNERS`."""
        return np.asarray(self.rows["box"][:, CORNERS, (0, 1, 2)] @ self.rows["matrix"] + self.origins[:, None])

    @cached_property
    def bounds(self) -> Floats:
        """The least and greatest corners of them all."""
        return np.array([(self.centres - self.rows["half"]).min(0), (self.centres + self.rows["half"]).max(0)])

    @cached_property
    def is_shown(self) -> Mask:
        x, _, z = self.origins.T
        return np.asarray(~self.rows["is_hidden"] & self.land.contains(x, z))

    @cached_property
    def is_free(self) -> Mask:
        """Whether the view's tools may take hold of each."""
        return np.asarray(self.is_shown & ~self.rows["is_locked"])

    @cached_property
    def widths(self) -> Floats:
        """The longer side of each, seen from above."""
        return np.asarray(2 * np.maximum(self.rows["half"][:, 0], self.rows["half"][:, 2]))

    @cached_property
    def is_floor(self) -> Mask:
        """Wide, thin and level, as a floor tile is. Foundations, below its origin, do not count."""
        x, y, z = self.rows["half"].T
        size, rise = self.rows["size"], np.minimum(2 * y, np.abs(self.rows["middle"][:, 1] + y))
        narrowest = np.minimum(np.minimum(size[:, 0], size[:, 2]), 2 * np.minimum(x, z))
        return np.asarray(self.rows["is_solid"] & (rise <= _FLOOR_THINNESS * narrowest) & (narrowest > 0))

    @cached_property
    def pivot(self) -> Floats:
        """The origin of one thing. For several, it is under their common centre, as low as their lowest origin."""
        if len(self.things) == 1:
            return np.asarray(self.origins[0])
        x, _, z = self.bounds.mean(0)
        return np.array([x, self.origins[:, 1].min(), z])
