"""Where things come to rest when they are carried to a point of the picture."""

import numpy as np

from tonewright.world.arrays import Floats, Mask
from tonewright.world.scene.arranging import Things, changed, follows_ground, snapped, standing_at
from tonewright.world.scene.layout import Layout
from tonewright.world.scene.raycast import UP, Hit, Ray, first_hit, mesh_of, thing_hit

_STEEP = 0.35  # a face whose normal rises less than this is a wall
_NARROWEST_SUPPORT = 0.3  # of the width of what is carried, so that a house does not climb onto a barrel
_SAME_SIZE = 0.95
_BEDDED = 0.03  # of its height, by which a wall may sink into a floor so as to share its level
_CLEARED = 0.6  # of a wall's relief: cloth hangs clear of the stones, and a bracket still touches
_LAMP_GAP, _SPRITE_GAP = 0.25, 0.2  # metres from a surface


def lead_of(pieces: Layout, near: Floats) -> int:
    """The piece that the rest are carried by: of the lowest, the one nearest a point."""
    heights = pieces.rows["lift"] if follows_ground(pieces) else pieces.origins[:, 1]
    return int(np.lexsort((np.linalg.norm(pieces.origins - near, axis=1), heights.round(2)))[0])


def _hangs(piece: Layout) -> bool:
    """A torch, a shelf or a banner: all in front of its origin, and not standing on it."""
    (_, bottom, back), (_, top, front) = piece.rows["box"][0]
    is_off_its_foot = abs(bottom) > 0.05 * (top - bottom)
    return bool(piece.rows["is_solid"][0] and back >= -0.1 * (front - back) and is_off_its_foot)


def _facing(layout: Layout, hit: Hit) -> Floats:
    """The level direction that a wall faces, whatever the stones in it do."""
    normal = hit.normal * (1, 0, 1) / max(float(np.hypot(*hit.normal[::2])), 1e-9)
    axes = layout.rows["matrix"][hit.thing] / np.linalg.norm(layout.rows["matrix"][hit.thing], axis=1)[:, None]
    sides = np.concatenate([axes, -axes])
    side = sides[(sides @ normal).argmax()]
    return np.asarray(side if side @ normal > 0.9 and abs(side[1]) < 1e-6 else normal)


def _relief(layout: Layout, wall: int, corners: Floats, facing: Floats) -> float:
    """How far a wall's stones and ledges reach into the box of what is hung on it."""
    positions, _, scale, anchor, _ = mesh_of(layout, layout.things[wall])
    axes = np.stack([np.cross(UP, facing), UP, facing], 1)
    points = ((positions - anchor) * scale @ layout.rows["matrix"][wall] + layout.origins[wall]) @ axes
    low, high = (corners @ axes).min(0), (corners @ axes).max(0)
    return float(points[((points >= low) & (points <= high)).all(1), 2].max(initial=low[2]) - low[2])


def _hung(layout: Layout, wall: int, piece: Layout, point: Floats, facing: Floats, grid: float) -> Things:
    turn = round(float(np.degrees(np.arctan2(facing[0], facing[2]))), 3) % 360
    piece = piece.with_things([changed(piece.things[0], turn=turn)])
    along, reach = np.cross(UP, facing), piece.corners[0] - piece.origins[0]
    origin = point + along * (snapped(point @ along, grid) - point @ along) - facing * (reach @ facing).min()
    if reach[:, 1].min() > 0:
        origin[1] -= reach[:, 1].mean()
    return standing_at(piece, (origin + facing * _relief(layout, wall, origin + reach, facing) * _CLEARED)[None])


def _is_tile_like(layout: Layout, pieces: Layout, lead: int, other: int) -> bool:
    are_floors = pieces.is_floor[lead] and layout.is_floor[other]
    return bool(are_floors and pieces.widths[lead] >= _SAME_SIZE * layout.widths[other])


def _level_on(layout: Layout, pieces: Layout, lead: int, hit: Hit) -> float:
    """Tiles lie beside tiles, and walls stand at their level. Anything else stands on top."""
    if hit.thing is None or not (layout.is_floor[hit.thing] and pieces.rows["is_solid"][lead]):
        return float(hit.point[1])
    level = float(layout.origins[hit.thing, 1])
    is_tile = _is_tile_like(layout, pieces, lead, hit.thing)
    is_bedded = abs(hit.point[1] - level) <= _BEDDED * 2 * pieces.rows["half"][lead, 1]
    return level if is_tile or is_bedded else float(hit.point[1])


def landed(layout: Layout, pieces: Layout, ray: Ray, among: Mask, grid: float = 0, lead: int = 0) -> Things | None:
    """The pieces, with their `lead` on what a ray meets: the land, or one of `among`. None if it meets nothing.

    On a wall, what hangs is hung there, and anything else stands at its foot.
    """
    is_alone, is_solid = len(pieces.things) == 1, pieces.rows["is_solid"].any()
    width = np.ptp(pieces.bounds, axis=0)[::2].max() if is_solid else 0
    among = among & (layout.is_floor | (layout.widths >= _NARROWEST_SUPPORT * width))
    if (hit := first_hit(layout, ray, among)) is None:
        return None
    point = hit.point.copy()
    if is_alone and pieces.rows["is_lamp"][0]:
        if hit.normal[1] >= _STEEP:
            point[::2] = snapped(point[::2], grid)
        return standing_at(pieces, (point + hit.normal * _LAMP_GAP)[None])
    if hit.thing is not None and hit.normal[1] < _STEEP:
        facing = _facing(layout, hit)
        if is_alone and _hangs(pieces):
            return _hung(layout, hit.thing, pieces, point, facing, grid)
        point += facing * (((pieces.origins[lead] - pieces.corners[lead]) @ facing).max() if is_solid else _SPRITE_GAP)
        if not _is_tile_like(layout, pieces, lead, hit.thing):
            hit = thing_hit(layout, Ray(point + facing * 1e-3, -UP), among)
    point[::2] = layout.land.clamped(snapped(point[::2], grid))
    ground = float(layout.land.surface_at(point[:1], point[2:])[0])
    is_on_land = hit is None or hit.thing is None
    point[1] = ground if hit is None or is_on_land else _level_on(layout, pieces, lead, hit)
    return standing_at(
        pieces, pieces.origins + point - pieces.origins[lead], not (is_on_land and follows_ground(pieces))
    )
