"""An imported model in the form that is drawn: one indexed mesh, and one array of textures."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from tonewright.projects.errors import TonewrightError
from tonewright.world.arrays import Array, Bytes, Floats, Ints
from tonewright.world.assets.asset import CLAMP as CLAMP
from tonewright.world.assets.asset import MIRROR as MIRROR
from tonewright.world.assets.asset import REPEAT as REPEAT
from tonewright.world.assets.asset import Asset, Material, Mesh, Nodes, Part, Primitive
from tonewright.world.assets.flattening import MODEL_VERTEX as MODEL_VERTEX
from tonewright.world.assets.flattening import NO_TEXTURE as NO_TEXTURE
from tonewright.world.assets.flattening import Geometry, flattened
from tonewright.world.assets.indexing import batches
from tonewright.world.colour.palette import merged_palette
from tonewright.world.colour.spaces import from_linear, glowing, to_bytes, to_linear

_OWN_COLOURS, _GLOW_COLOURS = 10, 4
_MOST_VARIANTS, _SAMPLES = 16, 3000
_BUCKET, _BUCKETS = 12, 22  # colours count as one within 12 levels, which makes 22 buckets to a channel


def _wrapped(places: Floats, wraps: Floats) -> Floats:
    """The twin of `wrapped` in shaders/lib/surfaces/model_texture.glsl."""
    return np.select([wraps == CLAMP, wraps == MIRROR], [places.clip(0, 1), 1 - np.abs(places % 2 - 1)], places % 1)


@dataclass(frozen=True, eq=False)
class Model(Geometry):
    """An asset in its rest pose. It stands on y = 0, centred in plan."""

    asset: Asset

    @property
    def unit(self) -> float:
        """Metres to one of its units, before any fitting."""
        return self.asset.unit

    @cached_property
    def _variants(self) -> dict[frozenset[str], "Model"]:
        return {}

    def without(self, parts: tuple[str, ...]) -> "Model":
        """The same object for the same parts. It stands on what is left."""
        if not parts:
            return self
        hidden = frozenset(parts)
        variant = self._variants.pop(hidden, None) or _showing(self, hidden)
        if len(self._variants) >= _MOST_VARIANTS:
            del self._variants[next(iter(self._variants))]
        self._variants[hidden] = variant
        return variant

    @property
    def texture_count(self) -> int:
        return int(max(self.vertices[name][:, 2].max() for name in ("uv", "emission_uv"))) + 1

    def _at_middles(self, triangles: Ints, colour: str, uv: str, shares: Floats | None = None) -> Floats:
        """One of the vertices' colours, times its texture. With each corner's share, at that place instead."""
        a, b, c = values = self.vertices[colour][triangles.T, :3].astype(np.float32)
        colours: Floats = ((a + b + c) / 3 if shares is None else (values * shares.T[..., None]).sum(0)).astype(float)
        textured = np.flatnonzero(self.vertices[uv][triangles[:, 0], 2] != NO_TEXTURE)
        corners, side = self.vertices[uv][triangles[textured]], self.textures.shape[1]
        (layer, wraps), places = corners[:, 0, 2:].T, (corners[..., :2] / 3).sum(1)
        if shares is not None:
            places = (corners[..., :2] * shares[textured, :, None]).sum(1)
        column, row = np.minimum(_wrapped(places, np.stack(np.divmod(wraps, 3), 1)) * side, side - 1).astype(int).T
        colours[textured] *= to_linear(self.textures[layer.astype(int), row, column, :3] / 255)
        return colours

    def _albedo(self, triangles: Ints) -> Floats:
        return self._at_middles(triangles, "colour", "uv")

    def _emission(self, triangles: Ints) -> Floats:
        return self._at_middles(triangles, "emission", "emission_uv")

    def albedo_at(self, triangles: Ints, shares: Floats) -> Floats:
        """In sRGB, at one place on each of some triangles, given by index."""
        return from_linear(self._at_middles(self.triangles[triangles], "colour", "uv", shares))

    def _areas(self, triangles: Ints) -> Floats:
        a, b, c = self.vertices["position"][triangles.T] / (self.extent.max() or 1)
        return np.asarray(np.linalg.norm(np.cross(b - a, c - b), axis=1), float)

    @cached_property
    def surface_colours(self) -> tuple[Floats, Floats]:
        """Colours met at places spread evenly over it, and the area of each in its own units."""
        ends = np.cumsum(np.concatenate([self._areas(self.triangles[rows]) for rows in batches(len(self.triangles))]))
        number = np.arange(_SAMPLES) + 0.5
        across, along = np.sqrt(number * 0.7548777 % 1), number * 0.5698403 % 1  # a sequence that never clumps
        shares = np.stack([1 - across, across * along, across * (1 - along)], 1)
        colours = self.albedo_at(np.searchsorted(ends, number / _SAMPLES * ends[-1]), shares)
        _, first, counts = np.unique(to_bytes(colours) // 4 @ (4096, 64, 1), return_index=True, return_counts=True)
        return colours[first], counts * (ends[-1] * float(self.extent.max()) ** 2 / 2 / _SAMPLES + 1e-30)

    @cached_property
    def face_colours(self) -> Floats:
        """In sRGB, at each triangle's middle."""
        return np.vstack([from_linear(self._albedo(self.triangles[rows])) for rows in batches(len(self.triangles))])

    @cached_property
    def face_emission(self) -> Floats:
        """Linear, at each triangle's middle."""
        faces = [self._emission(self.triangles[rows]) for rows in batches(len(self.triangles))]
        return np.vstack(faces, dtype=np.float32)

    def _in_draw_order(self) -> Iterator[Ints]:
        for rows in batches(len(self.triangles)):
            yield self.triangles[rows if self.by_rank is None else self.by_rank[rows]]

    def _commonest(self, faces: Iterator[tuple[Ints, Floats]], most: int) -> Bytes:
        """By area, given batches of triangles and their linear colours."""
        areas, is_seen = np.zeros(_BUCKETS**3), np.zeros(_BUCKETS**3, bool)
        examples = np.zeros((_BUCKETS**3, 3), np.uint8)  # the first colour met in each bucket
        for triangles, linear in faces:
            colours = to_bytes(from_linear(linear))
            buckets = (colours // _BUCKET) @ (_BUCKETS**2, _BUCKETS, 1)
            np.add.at(areas, buckets, self._areas(triangles))
            unseen = np.flatnonzero(~is_seen[buckets])
            new, first = np.unique(buckets[unseen], return_index=True)
            examples[new], is_seen[new] = colours[unseen[first]], True
        examples, areas = examples[is_seen], areas[is_seen]
        if not len(areas):
            return examples
        common = np.argsort(-areas)[:64]
        return merged_palette(examples[common], np.sqrt(areas[common] / max(areas.max(), 1e-30) + 1e-12), most)

    @cached_property
    def main_colours(self) -> Bytes:
        return self._commonest(((each, self._albedo(each)) for each in self._in_draw_order()), _OWN_COLOURS)

    def _glowing_faces(self) -> Iterator[tuple[Ints, Floats]]:
        if any(any(material.emission) for material in self.asset.materials):
            for triangles in self._in_draw_order():
                emission = self._emission(triangles)
                glows = emission.any(1)
                yield triangles[glows], glowing(self._albedo(triangles[glows]), emission[glows])

    @cached_property
    def glow_colours(self) -> Bytes:
        """The main colours of what emits light, as it looks by day."""
        return self._commonest(self._glowing_faces(), _GLOW_COLOURS)

    @cached_property
    def own_bytes(self) -> int:
        """The memory that it takes, apart from its `shared_arrays`."""
        asset = self.asset
        primitives = [primitive for mesh in asset.meshes for primitive in mesh.primitives]
        holders = [
            *(self, asset, asset.nodes, *asset.parts, *asset.skins, *primitives),
            *(morph for primitive in primitives for morph in primitive.morphs),
            *(channel for clip in asset.clips for channel in clip.channels),
        ]
        values = [value for holder in holders for value in vars(holder).values() if value is not self.textures]
        values += [uvs for primitive in primitives for uvs in primitive.uvs.values()]
        return sum({id(value): value.nbytes for value in values if isinstance(value, np.ndarray)}.values())

    @property
    def shared_arrays(self) -> list[Array]:
        """Those that other models may hold too."""
        return [self.textures, *(picture.pixels for picture in self.asset.pictures)]


def model_of(asset: Asset) -> Model:
    return Model(**vars(flattened(asset)), asset=asset)


def _showing(model: Model, hidden: frozenset[str]) -> Model:
    asset = model.asset
    parts = tuple(part for part in asset.parts if part.name not in hidden)
    if len(parts) == len(asset.parts):
        return model
    try:
        return model_of(replace(asset, parts=parts, draw_ranks=None))
    except TonewrightError:
        return NOTHING


def _lozenge(size: float) -> Model:
    points = np.array([(0.5, 1, 0), (0, 1, 0.5), (-0.5, 1, 0), (0, 1, -0.5), (0, 0, 0), (0, 2, 0)], np.float32)
    faces = [face for tip in range(4) for face in ((4, (tip - 1) % 4, tip), (5, tip, (tip - 1) % 4))]
    mesh, material = Mesh("", (Primitive(points * size, np.array(faces, np.uint32), 0),)), Material(colour=(0.02,) * 3)
    return model_of(Asset(Nodes.side_by_side([""]), (Part("placeholder", 0, 0),), (mesh,), (material,)))


PLACEHOLDER = _lozenge(1)  # for a file that cannot be read
NOTHING = _lozenge(0)  # for a model with every part hidden
