"""A model as its file has it, in plain arrays. The conventions are glTF's, whatever the file's format.

So y is up, fronts are anticlockwise, colours are linear, a texture's top left is (0, 0), a rotation is a quaternion
(x, y, z, w), matrices act on columns, and lights and cameras face along their node's -z.
"""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np

from tonewright.projects.errors import TonewrightError
from tonewright.projects.limits import MAX_KEYS, MAX_MORPH_VERTICES, MAX_NODES, MAX_TRIANGLES
from tonewright.world.arrays import Bytes, Floats, Ints
from tonewright.world.assets.transforms import composed

REPEAT, CLAMP, MIRROR = range(3)
NO_PARENT = -1
AlphaMode = Literal["opaque", "mask", "blend"]
Interpolation = Literal["step", "linear", "cubic"]
Property = Literal["translation", "rotation", "scale", "weights"]
_LIMITS = {"triangles": MAX_TRIANGLES, "nodes": MAX_NODES, "morphed vertices": MAX_MORPH_VERTICES, "keys": MAX_KEYS}


class LimitError(TonewrightError):
    pass


def require_within_limit(count: int, things: str) -> None:
    if count > _LIMITS[things]:
        raise LimitError(f"it has over {_LIMITS[things]:,} {things}, which is the limit")


def distinct_names(names: Iterable[str], unnamed: str) -> list[str]:
    """An empty name becomes `unnamed` and its index. A repeated one is numbered from 2."""
    uses: dict[str, int] = {}
    for index, given in enumerate(names):
        name = stem = given or f"{unnamed}_{index}"
        while name in uses:
            uses[stem] += 1
            name = f"{stem} {uses[stem]}"
        uses[name] = 1
    return list(uses)


@dataclass(frozen=True, eq=False)
class Nodes:
    """The tree at rest, with a row for each node. Each transform is relative to the parent."""

    names: tuple[str, ...]
    parents: Ints
    translations: Floats
    rotations: Floats
    scales: Floats
    matrices: Floats  # the same three together, and any shear, which lasts until a clip moves the node

    @classmethod
    def side_by_side(cls, names: Iterable[str], translation: Floats | None = None) -> "Nodes":
        """For a format that has parts but no tree."""
        count = len(names := tuple(names))
        translations = np.tile(np.zeros(3) if translation is None else translation, (count, 1))
        transforms = translations, np.tile([0.0, 0, 0, 1], (count, 1)), np.ones((count, 3))
        return cls(names, np.full(count, NO_PARENT), *transforms, composed(*transforms))

    @cached_property
    def generations(self) -> list[Ints]:
        """The roots, then their children, and so on."""
        depths, ancestors = (self.parents != NO_PARENT).astype(int), self.parents.copy()
        for _ in range(len(ancestors).bit_length()):  # each round doubles the distance climbed
            climbing = np.flatnonzero(ancestors != NO_PARENT)
            depths[climbing] += depths[ancestors[climbing]]
            ancestors[climbing] = ancestors[ancestors[climbing]]
        if (ancestors != NO_PARENT).any():
            raise TonewrightError("its nodes do not form a tree")
        return np.split(np.argsort(depths, kind="stable"), np.cumsum(np.bincount(depths))[:-1])


@dataclass(frozen=True, eq=False)
class Picture:
    """Files that hold or name the same picture share one of these."""

    key: Hashable  # equal only where the pixels are
    pixels: Bytes  # [row, column, rgba], in sRGB

    @cached_property
    def most_alpha(self) -> float:
        return int(self.pixels[..., 3].max()) / 255


@dataclass(frozen=True)
class Texture:
    picture: int
    uv_set: int = 0
    wraps: tuple[int, ...] = (REPEAT, REPEAT)  # across and down
    scale: tuple[float, ...] = (1, 1)
    rotation: float = 0  # in radians; it follows the scale, and the offset follows it
    offset: tuple[float, ...] = (0, 0)


@dataclass(frozen=True)
class Material:
    name: str = ""
    colour: tuple[float, ...] = (1, 1, 1)  # multiplies the texture and the vertices' colours
    alpha: float = 1  # likewise
    texture: Texture | None = None
    alpha_mode: AlphaMode = "opaque"
    alpha_cutoff: float = 0.5  # for a mask
    is_two_sided: bool = False
    emission: tuple[float, ...] = (0, 0, 0)  # multiplies its texture, and may pass 1
    emission_texture: Texture | None = None


@dataclass(frozen=True, eq=False)
class Morph:
    """What is added to each vertex at a weight of 1."""

    positions: Floats | None = None
    normals: Floats | None = None


@dataclass(frozen=True, eq=False)
class Primitive:
    """The triangles of a mesh that share a material. Every vertex is used."""

    positions: Floats
    triangles: Ints  # [triangle, corner]
    material: int
    normals: Floats | None = None  # where one is missing or zero, the face is flat
    colours: Floats | None = None  # RGB or RGBA
    uvs: Mapping[int, Floats] = field(default_factory=dict)  # by set
    joints: Ints | None = None  # [vertex, influence], counted among the skin's joints
    weights: Floats | None = None
    morphs: tuple[Morph, ...] = ()


@dataclass(frozen=True, eq=False)
class Mesh:
    name: str
    primitives: tuple[Primitive, ...]
    morph_names: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Skin:
    joints: Ints  # nodes
    inverse_binds: Floats  # [joint, 4, 4], from the mesh's space to the joint's


@dataclass(frozen=True, eq=False)
class Part:
    """A mesh at a node, under a name that no other part has. One with a skin follows its joints instead."""

    name: str
    node: int
    mesh: int
    skin: int | None = None
    morph_weights: tuple[float, ...] = ()  # at rest
    copies: Floats | None = None  # [copy, 4, 4], within the node


@dataclass(frozen=True, eq=False)
class Channel:
    node: int
    property: Property
    interpolation: Interpolation
    times: Floats  # in seconds, rising
    values: Floats  # [key, component]; if cubic, [key, (tangent in, value, tangent out), component]


@dataclass(frozen=True, eq=False)
class Clip:
    name: str
    seconds: float
    channels: tuple[Channel, ...]


@dataclass(frozen=True)
class Light:
    name: str
    node: int
    kind: Literal["point", "spot", "directional"]
    colour: tuple[float, ...]
    intensity: float  # in the file's own measure
    reach: float | None = None
    cone: tuple[float, ...] = (0, np.pi / 4)  # a spot's inner and outer angles from its axis, in radians


@dataclass(frozen=True)
class Camera:
    name: str
    node: int
    is_perspective: bool
    height: float  # of the view: an angle in radians if it is in perspective, and otherwise a length
    near: float
    far: float | None


@dataclass(frozen=True, eq=False)
class Asset:
    """It keeps the file's origin and units."""

    nodes: Nodes
    parts: tuple[Part, ...]
    meshes: tuple[Mesh, ...]
    materials: tuple[Material, ...]
    pictures: tuple[Picture, ...] = ()
    skins: tuple[Skin, ...] = ()
    clips: tuple[Clip, ...] = ()
    lights: tuple[Light, ...] = ()
    cameras: tuple[Camera, ...] = ()
    unit: float = 1  # metres
    file_axes: tuple[int, ...] = (0, 1, 2)  # which of these axes the file's x, y and z lie along
    # For each triangle, listed by part, primitive and copy. Lower ranks are drawn first, and so win where faces
    # coincide. Saved projects' pictures and palettes depend on the order, so each format keeps its own.
    draw_ranks: Ints | None = None

    def clip_named(self, name: str) -> Clip:
        for clip in self.clips:
            if clip.name == name:
                return clip
        known = f"its clips are {', '.join(clip.name for clip in self.clips)}" if self.clips else "it has no clips"
        raise TonewrightError(f"no clip is named {name!r}; {known}")
