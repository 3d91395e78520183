"""An imported model, as plain arrays."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PIL import Image

from tonewright.projects.errors import TonewrightError
from tonewright.projects.limits import MAX_TRIANGLES
from tonewright.world.arrays import Array, Bytes, Floats, Ints
from tonewright.world.colour.palette import merged_palette
from tonewright.world.colour.spaces import from_linear, packed_colours, to_bytes, to_linear
from tonewright.world.land.mesh import face_normals

# `colour` and `emission` are linear, and each multiplies a texture. A `uv` goes on with that texture's layer, or
# `NO_TEXTURE`, and how it wraps: 3 × across + down.
MODEL_VERTEX = np.dtype(
    [
        ("position", "f4", 3),
        ("normal", "f2", 3),
        ("colour", "f2", 3),
        ("uv", "f4", 4),
        ("emission", "f2", 4),  # the fourth keeps what follows aligned
        ("emission_uv", "f4", 4),
    ]
)
NO_TEXTURE = -1
REPEAT, CLAMP, MIRROR = range(3)
_MOST_TEXTURES = 255  # with the white one, all the layers that OpenGL 3.3 promises
_TEXTURE_BUDGET = 2048  # texels a side, shared among a model's textures
_OWN_COLOURS = 10


def require_triangles(count: int) -> None:
    if count > MAX_TRIANGLES:
        raise TonewrightError(f"it has over {MAX_TRIANGLES:,} triangles, which is the limit")


def _squared(picture: Bytes, side: int) -> Bytes:
    return np.asarray(Image.fromarray(picture).resize((side, side), Image.Resampling.NEAREST))


class Textures:
    """Gathers a model's pictures. Each is read once, and shrunk as it comes, so that many take little memory."""

    def __init__(self) -> None:
        self._pictures: list[Bytes] = [np.full((1, 1, 4), 255, np.uint8)]
        self._layers: dict[Hashable, int] = {}

    @property
    def _longest_side(self) -> int:
        return _TEXTURE_BUDGET // int(np.sqrt(len(self._pictures)))

    def layer(self, key: Hashable, read: Callable[[], Bytes], cutoff: float) -> int:
        """Texels with less alpha than `cutoff` are holes, unless all would be."""
        if (key, cutoff) not in self._layers:
            self._layers[key, cutoff] = 0  # where it stays if reading fails
            if len(self._pictures) > _MOST_TEXTURES:
                raise TonewrightError(f"a model can have {_MOST_TEXTURES} textures, and this has more")
            picture = read()
            if max(picture.shape[:2]) > self._longest_side:
                picture = _squared(picture, self._longest_side)
            is_solid = picture[..., 3] >= 255 * cutoff
            self._layers[key, cutoff] = len(self._pictures)
            self._pictures.append(np.dstack([picture[..., :3], (is_solid | ~is_solid.any()) * np.uint8(255)]))
        return self._layers[key, cutoff]

    def stacked(self) -> Bytes:
        side = min(max(max(picture.shape[:2]) for picture in self._pictures), self._longest_side)
        return np.stack([_squared(picture, side) for picture in self._pictures])


def _wrapped(places: Floats, wraps: Floats) -> Floats:
    """The twin of `wrapped` in shaders/models/model_texture.glsl."""
    return np.select([wraps == CLAMP, wraps == MIRROR], [places.clip(0, 1), 1 - np.abs(places % 2 - 1)], places % 1)


@dataclass(frozen=True, eq=False)
class Model:
    """It stands on y = 0, centred in plan."""

    vertices: Array
    triangles: Ints  # [triangle, corner], anticlockwise from the front
    two_sided: int  # how many of the first triangles show from behind too
    casting: int  # how many of the first triangles cast shadows; an inside-out shell would shade all that it holds
    textures: Bytes  # [layer, row, column, rgba], in sRGB
    size: tuple[float, ...]  # in the file's own units and axes
    unit: float = 1  # metres to one of those, before any fitting

    @cached_property
    def extent(self) -> Floats:
        return np.asarray(np.ptp(self.vertices["position"], axis=0))

    @cached_property
    def face_colours(self) -> Floats:
        """In sRGB, at each triangle's middle."""
        faces, side = self.vertices.reshape(-1, 3), self.textures.shape[1]
        (layer, wraps), places = faces["uv"][:, 0, 2:].T, (faces["uv"][..., :2] / 3).sum(1)
        column, row = np.minimum(_wrapped(places, np.stack(np.divmod(wraps, 3), 1)) * side, side - 1).astype(int).T
        texels = self.textures[layer.astype(int), row, column, :3]
        return from_linear(to_linear(texels / 255) * faces["colour"].mean(1, np.float32))

    @cached_property
    def face_emission(self) -> Floats:
        """Linear, at each triangle's middle."""
        return np.asarray(self.vertices["emission"][self.triangles[:, 0], :3], np.float32)

    @cached_property
    def glow_colours(self) -> Bytes:
        """The main colours of what emits light, as it looks by day."""
        return np.empty((0, 3), np.uint8)

    @cached_property
    def main_colours(self) -> Bytes:
        sides = np.diff(self.vertices["position"].reshape(-1, 3, 3) / (self.extent.max() or 1), axis=1)
        colours = to_bytes(self.face_colours)
        _, first, which = np.unique(packed_colours(colours // 12), return_index=True, return_inverse=True)
        areas = np.bincount(which, np.linalg.norm(np.cross(sides[:, 0], sides[:, 1]), axis=1))
        common = np.argsort(-areas)[:64]
        return merged_palette(
            colours[first[common]], np.sqrt(areas[common] / max(areas.max(), 1e-30) + 1e-12), _OWN_COLOURS
        )


def part(
    positions: Floats,
    colours: Floats,
    normals: Floats | None = None,
    uvs: Floats | None = None,
    layer: int = 0,
    wraps: tuple[int, ...] = (REPEAT, REPEAT),
) -> Array:
    """Three rows for each triangle. A face with no normals is flat."""
    vertices = np.zeros(len(positions), MODEL_VERTEX)
    vertices["position"], vertices["colour"] = positions, np.clip(np.nan_to_num(colours), 0, 1)
    vertices["normal"] = face_normals(positions.reshape(-1, 3, 3)).repeat(3, 0)
    if normals is not None:
        lengths = np.linalg.norm(normals, axis=1, keepdims=True)
        np.divide(normals, lengths, out=vertices["normal"], where=(lengths > 0) & np.isfinite(lengths))
    if uvs is not None and layer:
        vertices["uv"][:, :2], vertices["uv"][:, 2:] = (
            np.nan_to_num(uvs).clip(-1e6, 1e6),
            (layer, 3 * wraps[0] + wraps[1]),
        )
    return vertices


def model_of(
    parts: list[Array], textures: Textures | None = None, unit: float = 1, axes: tuple[int, ...] = (0, 1, 2)
) -> Model:
    vertices = np.concatenate([np.empty(0, MODEL_VERTEX), *parts])
    if not len(vertices):
        raise TonewrightError("it holds no triangles")
    low, high = vertices["position"].min(0), vertices["position"].max(0)
    if not np.isfinite([high - low, high + low]).all():
        raise TonewrightError("some of its positions are not finite")
    vertices["position"] -= (low + high) / 2 * (1, 0, 1) + low * (0, 1, 0)
    triangles = np.arange(len(vertices), dtype=np.uint32).reshape(-1, 3)
    return Model(
        vertices,
        triangles,
        len(triangles),
        len(triangles),
        (textures or Textures()).stacked(),
        tuple((high - low)[list(axes)].tolist()),
        unit,
    )


def _placeholder() -> Model:
    tips = np.array([(0.5, 1, 0), (0, 1, 0.5), (-0.5, 1, 0), (0, 1, -0.5)])
    faces = [
        (pole, tips[index - 1], tips[index]) for index in range(4) for pole in (np.zeros(3), np.array([0, 2.0, 0]))
    ]
    return model_of([part(np.reshape(faces, (-1, 3)), np.full(3, 0.02))])


PLACEHOLDER = _placeholder()  # for a file that cannot be read
