"""Moves, turns, scales and repeats things. A `Layout` of some things goes in, and new things come out."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any

import numpy as np

from tonewright.projects.edits import with_value, with_values
from tonewright.projects.errors import TonewrightError
from tonewright.projects.limits import MAX_LIFT, MAX_THINGS
from tonewright.projects.schema import describe
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.things import MAX_STRETCH, MIN_STRETCH, Thing
from tonewright.projects.validation import checked
from tonewright.world.arrays import Floats
from tonewright.world.land.grid import Land
from tonewright.world.scene.layout import Layout
from tonewright.world.scene.raycast import UP, Ray, first_hit
from tonewright.world.scene.transforms import about, angles_of, rotations

Things = list[Thing]
_DIGITS = 4
_SQUARE = 2  # up to this ratio of its sides, a piece lies along a row by either, so that a house keeps its front
_LONGEST_STEM = 32  # characters, which leaves room for a number in a group's name
_OVERHANG = 0.05  # of its length; a piece this near to whole steps of the grid repeats by those
_SHORTEST = 0.02  # metres between repeats


def changed(thing: Thing, **settings: Any) -> Thing:
    return checked(Thing, vars(thing) | settings)


def with_changed(project: Project, indices: Sequence[int], things: Sequence[Thing]) -> Project:
    if len(indices) == 1:
        return with_value(project, ("things", str(indices[0])), things[0])
    edited = list(project.things)
    for index, thing in zip(indices, things, strict=True):
        edited[index] = thing
    return with_value(project, "things", edited)


def with_added(project: Project, things: Iterable[Thing]) -> Project:
    return with_values(project, {"things": [*project.things, *things], "show_things": True})


def regrouped(project: Project, copies: Sequence[Thing]) -> Things:
    """Copies of a whole group are a new group. Copies of part of one stay in it."""
    taken, names = Counter(thing.group for thing in project.things), {}
    for group, number in Counter(thing.group for thing in copies).items():
        if group and 1 < taken[group] <= number:
            stem = re.sub(r" \d+$", "", group)[:_LONGEST_STEM]
            names[group] = next(name for suffix in count(2) if (name := f"{stem} {suffix}") not in taken)
            taken[names[group]] = number
    return [changed(thing, group=names[thing.group]) if thing.group in names else thing for thing in copies]


def snapped(value: Any, step: float) -> Any:
    """A step of 0 leaves it as it is."""
    return np.round(np.divide(value, step)) * step if step else value


def follows_ground(pieces: Layout) -> bool:
    """Things that all stand on the ground keep to it. Anything with a floor, or with a part in the air, is rigid."""
    return not (pieces.rows["lift"].any() or pieces.is_floor.any())


def standing_at(
    pieces: Layout, origins: Floats, is_rigid: bool = True, settings: Sequence[dict[str, Any]] | None = None
) -> Things:
    """With their origins at these points or, unless rigid, with the lifts that they had. Each can take `settings`."""
    x, z = pieces.land.clamped(origins[:, ::2]).round(_DIGITS).T
    lifts = origins[:, 1] - pieces.land.surface_at(x, z) if is_rigid else pieces.rows["lift"]
    places = np.stack([x, z, lifts.clip(-MAX_LIFT, MAX_LIFT).round(_DIGITS)], 1) + 0.0  # which clears minus zero
    things, is_finite = [], np.isfinite(places).all()
    for thing, (*spot, lift), more in zip(pieces.things, places.tolist(), settings or [{}] * len(x), strict=True):
        place = {"x": spot[0], "z": spot[1]} | ({} if lift == thing.height else {"lift": lift, "grounded": False})
        # A place is within its limits by now, and checking it again would be most of the cost of a large drag.
        things.append(changed(thing, **place, **more) if more or not is_finite else thing.model_copy(update=place))
    return things


def moved(pieces: Layout, offset: Floats, is_rigid: bool = False) -> Things:
    return standing_at(pieces, pieces.origins + offset, is_rigid or bool(offset[1]) or not follows_ground(pieces))


def beside(pieces: Layout, toward: Floats, grid: float = 0) -> Things:
    """Moved by their own width, along whichever of their level axes is nearest a direction, or back from an edge."""
    axes = own_axes(pieces) * (1, 0, 1)
    axis = axes[np.abs(axes @ toward).argmax()]
    axis *= np.copysign(1 / np.linalg.norm(axis), axis @ toward)
    width = max(float(np.ptp(pieces.corners @ axis)), _SHORTEST)
    offset = axis * (np.ceil(width / grid - 0.05) * grid if grid else width)
    return moved(pieces, offset if pieces.land.contains(*(pieces.origins + offset).T[::2]).all() else -offset)


def _turned_settings(thing: Thing, rotation: Floats, is_level: bool) -> dict[str, Any]:
    if thing.is_sprite:
        path = np.reshape(thing.path, (-1, 2)) @ rotation[::2, ::2]
        return {"path": path.round(_DIGITS).tolist()} if thing.path and is_level else {}
    if is_level:
        return {"turn": round(thing.turn + angles_of(rotation)[0], 3) % 360}
    turn, tilt, roll = angles_of(rotations(*np.array([thing.turn, thing.tilt, thing.roll])) @ rotation)
    return {"turn": round(turn, 3) % 360, "tilt": round(tilt, 3) + 0.0, "roll": round(roll, 3) + 0.0}


def turned(pieces: Layout, axis: int, degrees: float, pivot: Floats, is_rigid: bool = False) -> Things:
    """Anticlockwise about one of the world's axes. Sprites go round with the rest, and stay upright."""
    rotation = about(axis, np.array(degrees))
    settings = [_turned_settings(thing, rotation, axis == 1) for thing in pieces.things]
    is_rigid = is_rigid or axis != 1 or not follows_ground(pieces)
    return standing_at(pieces, (pieces.origins - pivot) @ rotation + pivot, is_rigid, settings)


def own_axes(pieces: Layout) -> Floats:
    """Those of one thing, as rows; for several, the world's."""
    matrix = pieces.rows["matrix"][0] if len(pieces.things) == 1 else np.eye(3)
    return np.asarray(matrix / np.linalg.norm(matrix, axis=1, keepdims=True))


def scaled(pieces: Layout, factor: float, pivot: Floats, axis: int | None = None) -> Things:
    """Evenly, or along one of `own_axes`. It stops for all when any reaches its limit, so that they still fit."""
    is_rigid, offsets = not follows_ground(pieces), pieces.origins - pivot
    settings: list[dict[str, Any]]
    if axis is None:
        span, sizes = describe(("size",), Thing), np.array([thing.size for thing in pieces.things])
        low, high = span.low or 0, span.high or 0
        factor = float(np.clip(factor, low / sizes.min(), high / sizes.max()))
        settings = [{"size": size} for size in (sizes * factor).round(_DIGITS).clip(low, high).tolist()]
        return standing_at(pieces, pivot + offsets * factor, is_rigid, settings)
    along, matrices = own_axes(pieces)[axis], pieces.rows["matrix"]
    # A thing cannot be sheared, so each is stretched along whichever of its own axes is nearest.
    nearest = (np.abs(matrices @ along) / np.linalg.norm(matrices, axis=2)).argmax(1)
    is_stretched = np.eye(3, dtype=bool)[nearest] & ~pieces.rows["is_sprite"][:, None]
    stretches = np.array([thing.stretch for thing in pieces.things])
    now = stretches[is_stretched]
    factor = float(np.clip(factor, MIN_STRETCH / now.min(initial=1), MAX_STRETCH / now.max(initial=1)))
    stretches[is_stretched] = (now * factor).round(_DIGITS).clip(MIN_STRETCH, MAX_STRETCH)
    settings = [{"stretch": stretch} for stretch in stretches.tolist()]
    return standing_at(pieces, pieces.origins + np.outer(offsets @ along, along) * (factor - 1), is_rigid, settings)


def _along(piece: Layout, direction: Floats) -> Layout:
    """One solid piece, turned as little as lays a side, or a long piece's length, along a level direction."""
    edges = np.diff(piece.rows["box"][0], axis=0).T * piece.rows["matrix"][0]
    lengths = np.hypot(edges[:, 0], edges[:, 2])
    second, longest = np.argsort(lengths, kind="stable")[1:]
    period = 90 if lengths[longest] <= _SQUARE * lengths[second] else 180
    degrees = np.degrees(np.arctan2(direction[0], direction[2]) - np.arctan2(*edges[longest, ::2]))
    return piece.with_things(turned(piece, 1, (degrees + period / 2) % period - period / 2, piece.pivot))


def row_of(pieces: Layout, end: Floats, angle_step: float = 0, grid: float = 0, spacing: float | None = None) -> Things:
    """The pieces, and then copies end to end as far as (x, z). One solid piece is turned to lie along the line."""
    run = end - pieces.pivot[::2]
    is_block = bool(grid) and len(pieces.things) > 1  # which stays on the grid only by going along it
    bearing = np.radians(snapped(np.degrees(np.arctan2(*run)), 90 if is_block else angle_step))
    direction = np.array([np.sin(bearing), 0, np.cos(bearing)])
    is_turned = len(pieces.things) == 1 and pieces.things[0].is_solid
    laid = _along(pieces, direction) if is_turned else pieces
    is_round = ~laid.rows["is_solid"]
    reach = np.where(is_round[:, None], laid.rows["size"][:, :1] / 2 * (1, -1), 0) + (laid.centres @ direction)[:, None]
    length = np.ptp(np.concatenate([reach.ravel(), (laid.corners[~is_round] @ direction).ravel()]))
    if is_block or abs(snapped(length, grid) - length) <= _OVERHANG * length:
        length = max(snapped(length, grid), grid)
    step = max(spacing or float(length), _SHORTEST)
    copies = round(float(run @ direction[::2]) / step)
    if copies < 1:
        return list(pieces.things)
    if (copies + 1) * len(pieces.things) > MAX_THINGS:
        raise TonewrightError(f"things: that row is too long; at most {MAX_THINGS} can be placed")
    origins = laid.origins + np.arange(copies + 1)[:, None, None] * step * direction
    fits = np.logical_and.accumulate(pieces.land.contains(origins[..., 0], origins[..., 2]).all(1))
    origins = origins[: max(fits.sum(), 1)]
    row = laid.part(list(range(len(pieces.things))) * len(origins))
    return standing_at(row, origins.reshape(-1, 3), not follows_ground(pieces))


def _chosen(project: Project, indices: Iterable[int]) -> list[int]:
    chosen = list(dict.fromkeys(indices))
    for index in chosen:
        if not 0 <= index < len(project.things):
            raise TonewrightError(f"things.{index}: no such thing; there are {len(project.things)}")
    return chosen


def repeated_along(
    project: Project, land: Land, indices: Iterable[int], end: Sequence[float], spacing: float | None = None
) -> Project:
    """With copies of some things from where they stand to (x, z), `spacing` metres or their own length apart."""
    if len(end) != 2 or not np.isfinite(end).all():
        raise TonewrightError(f"to: {end!r} should be an x and a z, in metres")
    if spacing is not None and not 0 < spacing < np.inf:
        raise TonewrightError(f"spacing: {spacing!r} should be a length above 0, in metres")
    if not (chosen := _chosen(project, indices)):
        return project
    row = row_of(Layout.of(project, land, (project.things[index] for index in chosen)), np.array(end), spacing=spacing)
    return with_added(with_changed(project, chosen, row[: len(chosen)]), row[len(chosen) :])


def put_on_surface(project: Project, land: Land, indices: Iterable[int], from_above: bool = False) -> Project:
    """Lets things down onto the model, prop or land below each, lowest first, so that a stack stays a stack.

    With `from_above`, each lands on the highest surface over or under it, as if it were dropped from the sky.
    """
    layout = Layout.of(project, land)
    chosen = sorted(_chosen(project, indices), key=lambda index: layout.origins[index, 1])
    things, is_settled = [], np.ones(len(project.things), bool)
    is_settled[chosen] = False
    for index in chosen:
        origin, centre = layout.origins[index], layout.centres[index]
        # From its middle, so that one that is half sunk comes up.
        hit = first_hit(layout, Ray(centre, -UP, -np.inf if from_above else 0), is_settled)
        height = hit.point[1] if hit and hit.thing is not None else land.surface_at(origin[:1], origin[2:])[0]
        things += standing_at(layout.part([index]), np.array([[origin[0], height, origin[2]]]))
        centre[1] += height - origin[1]  # in place, for those that land on it; this layout is no one else's
        origin[1], is_settled[index] = height, True
    return with_changed(project, chosen, things) if chosen else project
