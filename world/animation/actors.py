"""The models of a scene that play a clip, follow a path or carry another. Each moment is a few sums over arrays."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from tonewright.projects.limits import MAX_BONES
from tonewright.projects.settings.things import Attachment, Creatures, Thing
from tonewright.world.animation.clips import clips_of, node_named, played_clips
from tonewright.world.animation.rig import bone_count
from tonewright.world.animation.troupes import Take, Troupe
from tonewright.world.arrays import Array, Floats, Ints
from tonewright.world.assets.model import Model
from tonewright.world.assets.posing import pose
from tonewright.world.cache import Cache
from tonewright.world.clock import Clock
from tonewright.world.colour.ramps import NO_RAMP
from tonewright.world.land.grid import Land
from tonewright.world.life.routes import Routes, route_of, routes
from tonewright.world.scene.models import COPY, Catalogue, ModelCopies, Models
from tonewright.world.scene.styles import Styles, plain_style
from tonewright.world.scene.transforms import about, rotations

ACTOR = np.dtype([*((name, COPY[name]) for name in COPY.names or ()), ("model_pose", "f4")])
_REST = Take()
Cast = tuple[tuple[int, Thing], ...]  # with their ids


@dataclass(frozen=True, eq=False)
class Playback:
    """For each actor; where there are two columns, as it stands and as it moves."""

    firsts: Ints
    counts: Ints
    rates: Floats  # cycles a second
    phases: Floats
    steps: Floats  # poses a second, or 0

    def _playing(self, is_moving: bytes, loop: float) -> "Playback":
        """With the one column of each, and with rates that fit the loop."""
        chosen = np.arange(len(self.phases)), np.frombuffer(is_moving, int)
        rates, steps = self.rates[chosen], self.steps
        if loop:
            rates, steps = (
                np.where(each > 0, np.maximum(np.rint(each * loop), 1) / loop, 0) for each in (rates, steps)
            )
        return Playback(self.firsts[chosen], self.counts[chosen], rates, self.phases, steps)

    @cached_property
    def _has_steps(self) -> bool:
        return bool(self.steps.any())

    def rows(self, clock: Clock, is_moving: Ints, cache: Cache) -> Ints:
        own = cache.run(Playback._playing, self, is_moving.tobytes(), clock.loop)
        seconds: float | Floats = clock.seconds
        if own._has_steps:
            seconds = np.where(
                own.steps > 0, np.floor(seconds * own.steps + 1e-6) / np.maximum(own.steps, 1e-9), seconds
            )
        return np.asarray(
            own.firsts + ((seconds * own.rates + own.phases) * own.counts + 1e-3).astype(int) % own.counts
        )


@dataclass(frozen=True, eq=False)
class Carried:
    """Attachments. Each has a place for every pose of its carrier's table."""

    carriers: Ints
    starts: Ints
    places: Floats  # [start + pose, 4, 3]: a matrix for rows of points and then an offset, among the carrier's vertices


def _copied(rows: Array) -> Array:
    """As bytes, since numpy copies fields one by one."""
    return rows.view(np.uint8).copy().view(rows.dtype)


@lru_cache(8)
def _both_ways(grid: tuple[tuple[float, ...], ...]) -> tuple[Floats, Floats]:
    return np.transpose(grid), np.linalg.inv(np.array(grid)[:, ::2]).T


@dataclass(frozen=True, eq=False)
class Actors:
    """The things come first, and then their attachments."""

    troupes: tuple[Troupe, ...]
    owners: Ints  # for each, its troupe
    rows: Array  # of `ACTOR`, as they stand at their places
    anchors: Floats  # for each thing, the point among its vertices that it is placed by
    places: Floats
    lifts: Floats
    snapped: Ints  # those that keep to the texel grid
    reaches: Floats  # for each thing, how far from its place any of it can be
    radii: Floats  # how broad it is at rest
    playback: Playback
    carried: Carried
    walkers: Ints  # in the order of `routes`
    routes: Routes | None
    land: Land
    bounds: Floats

    @cached_property
    def ids(self) -> Ints:
        return ModelCopies.ids_of(self.rows[: len(self.places)])

    def placed(self, stepping: Clock, grid: tuple[tuple[float, ...], ...] | None) -> tuple[Array, Floats, Ints]:
        """Their rows, unposed; the place of each thing; and which are on the move."""
        rows, places, count = _copied(self.rows), self.places.copy(), len(self.places)
        matrices, is_moving = rows["model_matrix"][:count], np.zeros(count, int)
        if self.routes:
            ground, headings, is_moving[self.walkers] = self.routes.strides(stepping)
            places[self.walkers, ::2] = ground
            places[self.walkers, 1] = self.land.surface_at(*ground.T) + self.lifts[self.walkers]
            matrices[self.walkers] = matrices[self.walkers] @ about(1, headings)
        if grid is not None:
            to_texels, to_ground = _both_ways(grid)
            texels = places[self.snapped] @ to_texels
            places[self.snapped, ::2] += (np.rint(texels) - texels) @ to_ground
        rows["model_root"][:count] = places - np.einsum("ni,nij->nj", self.anchors, matrices)
        return rows, places, is_moving

    def at(
        self, clock: Clock, stepping: Clock, grid: Floats | None, cache: Cache | None = None
    ) -> tuple[Array, Floats]:
        """Their rows, and the place of each thing. `grid` takes metres over the ground to texels, if there is one."""
        plain = None if grid is None else tuple(map(tuple, grid.tolist()))
        cache = cache or Cache()
        rows, places, is_moving = cache.run(Actors.placed, self, stepping, plain)
        rows, count = _copied(rows), len(places)
        matrices = rows["model_matrix"][:count]
        rows["model_pose"][:count] = poses = self.playback.rows(clock, is_moving, cache)
        if len(carriers := self.carried.carriers):
            placed = self.carried.places[self.carried.starts + poses[carriers]] @ matrices[carriers]
            rows["model_matrix"][count:], rows["model_root"][count:] = (
                placed[:, :3],
                placed[:, 3] + rows["model_root"][carriers],
            )
        return rows, places


def _takes(thing: Thing, models: Models) -> tuple[Take, ...]:
    played = played_clips(thing, clips_of(models[thing.model]))
    return tuple(Take(clip, thing.in_place or thing.moves, thing.clip_time) if clip else _REST for clip in played)


def _holding(held: Attachment, socket: Floats, rest: Floats, carrier_scale: float, catalogue: Catalogue) -> Floats:
    """A bone's scale at rest is taken out, since rigs are often built a hundred times too large and then shrunk."""
    entry = catalogue.numbers[held.model]
    own = rotations(*np.array([held.turn, held.tilt, held.roll])) * held.size * catalogue.scales[entry]
    axes = socket[..., :3].swapaxes(1, 2) / np.maximum(np.linalg.norm(rest[:3, :3], axis=0), 1e-12)[:, None]
    places = np.vstack([own, held.offset - catalogue.anchors[entry] @ own]) @ axes / carrier_scale
    places[:, 3] += socket[..., 3]
    return np.asarray(places)


def _farthest(box: Floats, anchor: Floats, matrix: Floats) -> float:
    return float(np.linalg.norm(np.abs(box - anchor).max(0) @ np.abs(matrix)))


def actors_of(
    cast: Cast, copies: ModelCopies, models: Models, catalogue: Catalogue, styles: Styles, land: Land, cache: Cache
) -> Actors | None:
    """`copies` has each of them at rest, unless it is outside the land."""
    found = dict(zip(copies.ids.tolist(), range(len(copies.ids)), strict=True))
    shown = {name: catalogue.models[number] for name, number in catalogue.numbers.items()}
    fits = {name for name in {thing.model for _, thing in cast} if bone_count(shown[name].asset) <= MAX_BONES}
    cast = tuple((index, thing) for index, thing in cast if index in found and thing.model in fits)
    if not cast:
        return None
    things, chosen = [thing for _, thing in cast], [found[index] for index, _ in cast]
    takes = [_takes(thing, models) for thing in things]
    held = [
        (number, each, node)
        for number, thing in enumerate(things)
        for each in thing.attachments
        if (node := node_named(shown[thing.model].asset, each.bone)) is not None
        and bone_count(shown[each.model].asset) <= MAX_BONES
    ]
    wanted: dict[Model, tuple[dict[Take, None], set[int]]] = {}
    for name, own in [
        *zip((t.model for t in things), takes, strict=True),
        *((each.model, (_REST,)) for _, each, _ in held),
    ]:
        wanted.setdefault(shown[name], ({}, set()))[0].update(dict.fromkeys(own))
    for number, _, node in held:
        wanted[shown[things[number].model]][1].add(node)
    troupes = {
        model: cache.run(Troupe.of, model, tuple(own), tuple(sorted(nodes)), cache.run(Cache, slot=model), slot=model)
        for model, (own, nodes) in wanted.items()
    }
    cache.sweep()

    own_troupes, entries = [troupes[shown[thing.model]] for thing in things], copies.entries[chosen]
    rows = np.zeros(len(things) + len(held), ACTOR)
    for name in COPY.names or ():
        rows[name] = copies.copies[name][[*chosen, *(chosen[number] for number, _, _ in held)]]
    anchors, matrices = catalogue.anchors[entries], rows["model_matrix"][: len(things)]
    reaches = np.array(
        [
            max(_farthest(troupe.boxes[take], anchor, matrix) for take in own)
            for troupe, own, anchor, matrix in zip(own_troupes, takes, anchors, matrices, strict=True)
        ]
    )
    tables, rests = [], {troupe: pose(troupe.model.asset).matrices for troupe in troupes.values() if troupe.sockets}
    for row, (number, each, node) in zip(rows[len(things) :], held, strict=True):
        troupe, entry = own_troupes[number], catalogue.numbers[each.model]
        tables.append(
            _holding(each, troupe.sockets[node], rests[troupe][node], catalogue.scales[entries[number]], catalogue)
        )
        row["model_ramp"], row["model_style"] = NO_RAMP, plain_style(styles, models[each.model].pack)
        row["model_pose"] = troupes[shown[each.model]].spans[_REST][0]
        size = np.linalg.norm(catalogue.extents[entry]) + np.linalg.norm(catalogue.anchors[entry])
        reaches[number] += (size * catalogue.scales[entry] * each.size + np.linalg.norm(each.offset)) * things[
            number
        ].size

    spans = np.array([[troupe.spans[take] for take in own] for troupe, own in zip(own_troupes, takes, strict=True)])
    seconds = np.array([[take.clip.seconds if take.clip else 0 for take in own] for own in takes])
    speeds, phases, steps, lifts = np.array([(t.clip_speed, t.clip_phase, t.clip_rate, t.height) for t in things]).T
    places = rows["model_root"][: len(things)] + np.einsum("ni,nij->nj", anchors, matrices)
    walked = [np.insert(route_of(t)[0], 1, place[1], 1) for t, place in zip(things, places, strict=True) if t.moves]
    visited, numbers = np.concatenate([places, *walked]), {model: number for number, model in enumerate(troupes)}
    return Actors(
        troupes=tuple(troupes.values()),
        owners=np.array(
            [numbers[shown[name]] for name in (*(t.model for t in things), *(each.model for _, each, _ in held))]
        ),
        rows=rows,
        anchors=anchors,
        places=places,
        lifts=lifts,
        snapped=np.flatnonzero([thing.moves or thing.clip_time is not None for thing in things]),
        reaches=reaches,
        radii=np.ptp(copies.boxes[chosen], axis=1)[:, ::2].min(1) / 2,
        playback=Playback(
            spans[..., 0],
            spans[..., 1],
            np.where(seconds > 0, speeds[:, None] / np.maximum(seconds, 1e-6), 0),
            phases,
            steps,
        ),
        carried=Carried(
            np.array([number for number, _, _ in held], int),
            np.cumsum([0, *map(len, tables)])[:-1],
            np.concatenate([np.empty((0, 4, 3)), *tables]),
        ),
        walkers=np.flatnonzero([thing.moves for thing in things]),
        routes=routes(tuple(things), Creatures(), 0),
        land=land,
        bounds=np.stack([visited.min(0) - reaches.max(), visited.max(0) + reaches.max()]),
    )


def without_actors(copies: ModelCopies, actors: Actors | None) -> ModelCopies:
    if actors is None:
        return copies
    kept = np.flatnonzero(~np.isin(copies.ids, actors.ids))
    return replace(
        copies,
        copies=copies.copies[kept],
        owners=copies.owners[kept],
        boxes=copies.boxes[kept],
        entries=copies.entries[kept],
    )
