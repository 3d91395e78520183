"""An imported model, as plain arrays."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PIL import Image

from tonewright.projects.errors import TonewrightError
from tonewright.projects.limits import MAX_TRIANGLES
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.things import Thing
from tonewright.world.arrays import Array, Bytes, Floats
from tonewright.world.colour import from_linear, packed_colours, to_bytes, to_linear
from tonewright.world.mesh import face_normals
from tonewright.world.palette import merged_palette
from tonewright.world.props import FOOTPRINTS, HEIGHTS

# `colour` is linear, and multiplies the texture. `uv` ends with the texture's layer; layer 0 is white.
MODEL_VERTEX = np.dtype([("position", "f4", 3), ("normal", "f2", 3), ("colour", "f2", 3), ("uv", "f4", 3)])
_TEXTURE_BUDGET = 2048  # texels a side, shared among a model's textures
_OWN_COLOURS = 10


def require_triangles(count: int) -> None:
    if count > MAX_TRIANGLES:
        raise TonewrightError(f"it has over {MAX_TRIANGLES:,} triangles, which is the limit")


@dataclass(frozen=True, eq=False)
class Model:
    """It stands on y = 0, centred in plan."""

    vertices: Array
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
        u, v, layer = faces["uv"].mean(1).T
        texels = self.textures[
            np.rint(layer).astype(int), (v % 1 * side).astype(int) % side, (u % 1 * side).astype(int) % side, :3
        ]
        return from_linear(to_linear(texels / 255) * faces["colour"].mean(1, np.float32))

    @cached_property
    def main_colours(self) -> Bytes:
        sides = np.diff(self.vertices["position"].reshape(-1, 3, 3), axis=1)
        colours = to_bytes(self.face_colours)
        _, first, which = np.unique(packed_colours(colours // 12), return_index=True, return_inverse=True)
        areas = np.bincount(which, np.linalg.norm(np.cross(sides[:, 0], sides[:, 1]), axis=1))
        common = np.argsort(-areas)[:64]
        return merged_palette(colours[first[common]], np.sqrt(areas[common] / max(areas.max(), 1e-30)), _OWN_COLOURS)


def part(
    positions: Floats, colours: Floats, normals: Floats | None = None, uvs: Floats | None = None, layer: int = 0
) -> Array:
    vertices = np.zeros(len(positions), MODEL_VERTEX)
    flat = face_normals(positions.reshape(-1, 3, 3)).repeat(3, 0)
    lengths = 0 if normals is None else np.linalg.norm(normals, axis=1, keepdims=True)
    vertices["normal"] = (
        flat if normals is None else np.where(lengths > 1e-12, normals / np.maximum(lengths, 1e-12), flat)
    )
    vertices["position"], vertices["colour"] = positions, np.clip(np.nan_to_num(colours), 0, 1)
    if uvs is not None and layer:
        vertices["uv"][:, :2], vertices["uv"][:, 2] = np.nan_to_num(uvs, posinf=0, neginf=0), layer
    return vertices


def model_of(parts: list[Array], pictures: list[Bytes], unit: float = 1, axes: tuple[int, ...] = (0, 1, 2)) -> Model:
    vertices = np.concatenate([np.empty(0, MODEL_VERTEX), *parts])
    if not len(vertices) or not np.isfinite(vertices["position"]).all():
        raise TonewrightError("it holds no triangles" if not len(vertices) else "some of its positions are not finite")
    low, high = vertices["position"].min(0), vertices["position"].max(0)
    vertices["position"] -= (low + high) / 2 * (1, 0, 1) + low * (0, 1, 0)
    side = min(
        max((max(picture.shape) for picture in pictures), default=1), _TEXTURE_BUDGET // int(np.sqrt(len(pictures) + 1))
    )
    layers = [
        np.asarray(Image.fromarray(picture).resize((side, side), Image.Resampling.NEAREST)) for picture in pictures
    ]
    textures = np.stack([np.full((side, side, 4), 255, np.uint8), *layers])
    return Model(vertices, textures, tuple((high - low)[list(axes)].tolist()), unit)


def _placeholder() -> Model:
    tips = np.array([(0.5, 1, 0), (0, 1, 0.5), (-0.5, 1, 0), (0, 1, -0.5)])
    faces = [
        (pole, tips[index - 1], tips[index]) for index in range(4) for pole in (np.zeros(3), np.array([0, 2.0, 0]))
    ]
    return model_of([part(np.reshape(faces, (-1, 3)), np.full(3, 0.02))], [])


_MISSING = _placeholder()


def model_for(project: Project, thing: Thing) -> tuple[Model, float]:
    """And its scale. One that cannot be read is a dark lozenge."""
    settings = project.models[thing.model]
    return (settings.file.content, settings.scale * thing.size) if settings.file.content else (_MISSING, thing.size)


def prop_extent(project: Project, thing: Thing) -> tuple[float, float]:
    """The radius and the height of anything but a sprite, in metres."""
    if thing.kind != "model":
        return FOOTPRINTS[thing.kind] * thing.size, HEIGHTS[thing.kind] * thing.size
    model, scale = model_for(project, thing)
    return float(np.hypot(*model.extent[::2]) * 0.42 * scale), float(model.extent[1] * scale)


def placement(thing: Thing, scale: float) -> Floats:
    """A matrix for rows of points."""
    cos, sin = np.cos(np.radians(thing.turn)), np.sin(np.radians(thing.turn))
    return np.asarray(np.array([(cos, 0, -sin), (0, 1, 0), (sin, 0, cos)]) * scale)
