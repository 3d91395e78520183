"""Nothing is drawn translucent, so alpha decides only what is there and what is a hole."""

import numpy as np

from tonewright.world.arrays import Ints
from tonewright.world.assets.asset import Asset, Primitive, Texture
from tonewright.world.assets.indexing import groups

_FAINTEST = 0.05  # a blended surface with less alpha is invisible; one with more, such as glass, is solid
_BLENDED_EDGE = 0.3  # where a blended texture's soft edge is cut
_VERTEX_LEVELS = 8  # each level of the vertices' alpha needs its own copy of a texture


def usable(texture: Texture | None, primitive: Primitive) -> Texture | None:
    """A texture is ignored on a primitive that lacks its coordinates."""
    return texture if texture and texture.uv_set in primitive.uvs else None


def visible_triangles(asset: Asset, primitive: Primitive, count: int) -> list[tuple[Ints | slice, float]]:
    """Sets of triangles, each with the alpha below which its texels are holes. `count` takes in any copies.

    A triangle has the mean of its vertices' alpha all over.
    """
    material = asset.materials[primitive.material]
    if material.alpha_mode == "opaque":
        return [(slice(None), 0)]
    texture = usable(material.texture, primitive)
    most_alpha = asset.pictures[texture.picture].most_alpha if texture else 1
    alphas = np.ones(1)
    if primitive.colours is not None and primitive.colours.shape[1] == 4:
        alphas = np.nan_to_num(primitive.colours[primitive.triangles, 3].mean(1, float)).clip(0, 1)
        if texture:
            alphas = np.rint(alphas * _VERTEX_LEVELS) / _VERTEX_LEVELS
    alphas = np.maximum(alphas * material.alpha, 1e-9)
    if material.alpha_mode == "mask":
        cutoffs = material.alpha_cutoff / alphas
    else:
        cutoffs = np.maximum(_FAINTEST / alphas, _BLENDED_EDGE if most_alpha >= _BLENDED_EDGE else 0)
    is_visible = cutoffs <= most_alpha
    if not texture:
        cutoffs = np.zeros_like(cutoffs)
    if is_visible.all() and not np.ptp(cutoffs):
        return [(slice(None), float(cutoffs[0]))]
    visible, cutoffs = np.flatnonzero(np.resize(is_visible, count)), np.resize(cutoffs, count)
    levels = np.unique(cutoffs[visible], return_inverse=True)[1]
    return [(visible[rows], float(cutoffs[visible[rows[0]]])) for rows in groups(levels)]
