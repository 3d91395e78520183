"""Joins the visible parts of an asset, at rest, into one mesh."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from tonewright.projects.errors import TonewrightError
from tonewright.world.arrays import Array, Bytes, Floats, Ints
from tonewright.world.assets.alpha import usable, visible_triangles
from tonewright.world.assets.asset import Asset, Material, Primitive, Texture
from tonewright.world.assets.indexing import batches, compacted, distinct_rows
from tonewright.world.assets.posing import pose
from tonewright.world.assets.shells import inside_out
from tonewright.world.assets.textures import Layer, stacked
from tonewright.world.assets.transforms import far_offset, unit_length

# `colour` and `emission` are linear, and each multiplies a texture. A `uv` goes on with that texture's layer, or
# `NO_TEXTURE`, and how it wraps: 3 × across + down.
MODEL_VERTEX = np.dtype(
    [
        ("position", "f4", 3),
        ("normal", "f2", 3),
        ("colour", "f2", 3),
        ("uv", "f4", 4),
        ("emission", "f2", 4),  # the fourth is the number of its part
        ("emission_uv", "f4", 4),
    ]
)
NO_TEXTURE = -1
_TWO_SIDED, _ONE_SIDED, _SHADOWLESS = range(3)
_PART_NUMBERS = 2040  # a half float holds them all exactly
_BRIGHTEST = 1000  # emission, well within a half float


@dataclass(frozen=True, eq=False)
class Geometry:
    vertices: Array  # of `MODEL_VERTEX`
    triangles: Ints  # [triangle, corner], anticlockwise from the front
    two_sided: int  # how many of the first triangles show from behind too
    casting: int  # how many of the first triangles cast shadows; an inside-out shell would shade all that it holds
    triangle_parts: Ints  # for each triangle, an index into the asset's parts
    by_rank: Ints | None  # the triangles in the asset's order of drawing, if grouping them by sidedness changed it
    textures: Bytes  # [layer, row, column, rgba], in sRGB
    extent: Floats
    size: tuple[float, ...]  # in the file's own units and axes
    origin: Floats  # where the file's origin lies among the vertices


@dataclass(eq=False)
class _Surface:
    """Triangles that share a part, a material and a texture's layer."""

    part: int
    primitive: Primitive
    material: Material
    cutoff: float
    ranks: Ints
    triangles: Ints
    positions: Floats
    normals: Floats | None
    sources: Ints | None  # the primitive's row for each vertex, unless they correspond

    def textures(self) -> dict[str, tuple[Texture, Layer]]:
        """By the field that holds their coordinates."""
        found = {}
        if texture := usable(self.material.texture, self.primitive):
            found["uv"] = texture, (texture.picture, self.cutoff)
        if texture := usable(self.material.emission_texture, self.primitive):
            found["emission_uv"] = texture, (texture.picture, 0)
        return found


def _packed(normals: Floats) -> Floats:
    """Unit length, or zero where one is of no use."""
    packed = np.empty(normals.shape, np.float16)
    for rows in batches(len(normals)):
        packed[rows] = np.nan_to_num(unit_length(normals[rows]))
    return packed


def _surfaces(asset: Asset) -> Iterator[_Surface]:
    listed = 0
    for posed in pose(asset).primitives():
        primitive, count = posed.primitive, len(posed.triangles)
        ranks: Ints = np.arange(listed, listed + count, dtype=np.uint32)
        if asset.draw_ranks is not None:
            ranks = asset.draw_ranks[ranks]
        listed += count
        for rows, cutoff in visible_triangles(asset, primitive, count):
            triangles, positions, normals, sources = posed.triangles[rows], posed.positions, posed.normals, None
            if len(triangles) != count or count != len(primitive.triangles):
                used, triangles = compacted(triangles, len(positions))
                positions, normals = positions[used], None if normals is None else normals[used]
                sources = used % len(primitive.positions)
            if normals is not None:
                normals = _packed(normals)
            material = asset.materials[primitive.material]
            yield _Surface(posed.part, primitive, material, cutoff, ranks[rows], triangles, positions, normals, sources)


def _stand(surfaces: list[_Surface]) -> tuple[Floats, Floats]:
    """Moves them onto y = 0, centred in plan. Returns their extent, and where the origin has gone."""
    low = np.min([[axis.min() for axis in each.positions.T] for each in surfaces], 0)
    high = np.max([[axis.max() for axis in each.positions.T] for each in surfaces], 0)
    nearer = far_offset(low, high)
    low, high = (low - nearer).astype(np.float32), (high - nearer).astype(np.float32)
    if not np.isfinite([high - low, high + low]).all():
        raise TonewrightError("some of its positions are not finite")
    foot = (low + high) / 2 * (1, 0, 1) + low * (0, 1, 0)
    for surface in surfaces:
        surface.positions = (surface.positions - nearer).astype(np.float32)
        surface.positions -= foot
    return (high - foot).astype(np.float32) - (low - foot).astype(np.float32), 0 - (nearer + foot)


def _sidedness(surfaces: list[_Surface]) -> Bytes:
    """For each triangle."""
    kinds = np.array([_TWO_SIDED if each.material.is_two_sided else _ONE_SIDED for each in surfaces], np.uint8)
    kinds = kinds.repeat([len(each.triangles) for each in surfaces])
    if one_sided := [each for each in surfaces if not each.material.is_two_sided]:
        counts = [len(each.positions) for each in one_sided]
        starts = np.cumsum([0, *counts[:-1]]).tolist()
        is_shell = inside_out(
            np.vstack([each.positions for each in one_sided]),
            np.repeat([each.part for each in one_sided], counts),
            np.vstack([each.triangles + start for each, start in zip(one_sided, starts, strict=True)]),
        )
        kinds[kinds == _ONE_SIDED] = np.where(is_shell, _SHADOWLESS, _ONE_SIDED)
    return kinds


@dataclass(frozen=True, eq=False)
class _Shaded:
    """A surface's vertices, split where a flat face needs its own normal."""

    rows: Ints | None  # the surface's vertex that each comes from, unless they correspond
    normals: Floats  # for each vertex; or for each triangle, if none is shared
    triangles: Ints | None  # or None if each has three vertices of its own

    def __len__(self) -> int:
        return len(self.normals if self.rows is None else self.rows)


def _shaded(surface: _Surface) -> _Shaded:
    normals, triangles = surface.normals, surface.triangles
    if normals is not None and normals.any(1).all():
        return _Shaded(None, normals, triangles)
    flat = np.empty((len(triangles), 3), np.float16)
    for rows in batches(len(triangles)):
        a, b, c = surface.positions[triangles[rows].T].astype(float)
        flat[rows] = unit_length(np.cross(b - a, c - a))
    # The triangles of one polygon follow one another, so only neighbours in the list are compared.
    is_new_plane = np.concatenate([[True], (flat[1:] != flat[:-1]).any(1)])
    if normals is None and is_new_plane.mean() > 0.9:
        return _Shaded(triangles.ravel(), flat, None)
    corners, planes = triangles.ravel(), np.cumsum(is_new_plane, dtype=np.uint32).repeat(3)
    if normals is not None:
        planes[normals[corners].any(1)] = 0
    first, which = distinct_rows(corners, planes)
    chosen = flat[first // 3]
    if normals is not None:
        chosen = np.where(planes[first, None] == 0, normals[corners[first]], chosen)
    return _Shaded(corners[first], chosen, which.reshape(-1, 3))


def _placed(uvs: Floats, texture: Texture) -> Floats:
    cos, sin = np.cos(texture.rotation), np.sin(texture.rotation)
    moved = (uvs * np.array(texture.scale, float)) @ np.array([(cos, -sin), (sin, cos)]) + texture.offset
    return np.asarray(np.nan_to_num(moved).clip(-1e6, 1e6))


def _fill(vertices: Array, surface: _Surface, shaded: _Shaded, layers: dict[Layer, int]) -> None:
    material, primitive, textures = surface.material, surface.primitive, surface.textures()
    common = np.zeros(1, MODEL_VERTEX)
    common["colour"] = np.nan_to_num(material.colour).clip(0, 1)
    common["emission"][:, :3] = np.nan_to_num(material.emission).clip(0, _BRIGHTEST)
    common["emission"][:, 3] = surface.part % _PART_NUMBERS
    common["uv"][:, 2] = common["emission_uv"][:, 2] = NO_TEXTURE
    for name, (texture, layer) in textures.items():
        common[name][:, 2:] = layers[layer], 3 * texture.wraps[0] + texture.wraps[1]
    vertices.view(np.uint64).reshape(len(vertices), -1)[:] = common.view(np.uint64)  # far faster than by fields
    for rows in batches(len(vertices)):
        batch, numbers = vertices[rows], np.arange(rows.start, rows.stop)
        own = numbers if shaded.rows is None else shaded.rows[rows]
        sources = own if surface.sources is None else surface.sources[own]
        batch["position"] = surface.positions.take(own, 0)
        batch["normal"] = shaded.normals.take(numbers // 3 if shaded.triangles is None else numbers, 0)
        if primitive.colours is not None:
            batch["colour"] = np.nan_to_num(primitive.colours[sources, :3] * material.colour).clip(0, 1)
        for name, (texture, _) in textures.items():
            batch[name][:, :2] = _placed(primitive.uvs[texture.uv_set][sources], texture)


def _joined(surfaces: list[_Surface], layers: dict[Layer, int]) -> tuple[Array, Ints]:
    shadings = [_shaded(surface) for surface in surfaces]
    vertices, start = np.empty(sum(map(len, shadings)), MODEL_VERTEX), 0
    triangles, listed = np.empty((sum(len(each.triangles) for each in surfaces), 3), np.uint32), 0
    for surface, shaded in zip(surfaces, shadings, strict=True):
        _fill(vertices[start : start + len(shaded)], surface, shaded, layers)
        own = triangles[listed : listed + len(surface.triangles)]
        for rows in batches(len(own)):
            unshared = np.arange(3 * rows.start, 3 * rows.stop).reshape(-1, 3)
            own[rows] = start + (unshared if shaded.triangles is None else shaded.triangles[rows])
        start, listed = start + len(shaded), listed + len(own)
    return vertices, triangles


def _is_sorted(values: Array) -> bool:
    return bool((values[1:] >= values[:-1]).all())


def flattened(asset: Asset) -> Geometry:
    surfaces = list(_surfaces(asset))
    if not surfaces:
        raise TonewrightError("all of its triangles are transparent" if asset.parts else "it holds no triangles")
    extent, origin = _stand(surfaces)
    kinds = _sidedness(surfaces)
    textures, layers = stacked(asset.pictures, (layer for each in surfaces for _, layer in each.textures().values()))
    vertices, triangles = _joined(surfaces, layers)
    parts = np.array([each.part for each in surfaces], np.uint32).repeat([len(each.triangles) for each in surfaces])
    ranks, by_rank = np.concatenate([each.ranks for each in surfaces]), None
    surfaces.clear()
    if not (_is_sorted(ranks) and _is_sorted(kinds)):
        order = np.lexsort((ranks, kinds))
        triangles, parts, ranks = triangles[order], parts[order], ranks[order]
        by_rank = None if _is_sorted(ranks) else np.argsort(ranks, kind="stable").astype(np.uint32)
    two_sided, casting = int((kinds == _TWO_SIDED).sum()), int((kinds != _SHADOWLESS).sum())
    size = tuple(extent[list(asset.file_axes)].tolist())
    return Geometry(vertices, triangles, two_sided, casting, parts, by_rank, textures, extent, size, origin)


def vertex_sources(asset: Asset) -> Iterator[tuple[int, Primitive, Ints]]:
    """For each run of the flattened vertices in turn: its part, its primitive, and the row there of each."""
    surfaces = list(_surfaces(asset))
    _stand(surfaces)  # so that flat faces split their vertices just as they did
    for surface in surfaces:
        rows = _shaded(surface).rows
        rows = np.arange(len(surface.positions)) if rows is None else rows
        yield surface.part, surface.primitive, rows if surface.sources is None else surface.sources[rows]
