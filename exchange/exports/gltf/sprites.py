"""Sprites for glTF: upright cards that face the camera, and a picture of those that are used."""

import numpy as np

from tonewright.projects.settings.view import SPRITE_TEXELS_PER_METRE
from tonewright.render.flat.ground import SNOW
from tonewright.render.flat.local import FlatScene
from tonewright.render.flat.sprites import standing
from tonewright.render.layers.moment import creatures_at
from tonewright.world.arrays import Array, Bytes, Floats
from tonewright.world.cache import Cache
from tonewright.world.clock import Clock
from tonewright.world.footprints.clearing import uncovered
from tonewright.world.scene.build import Scene
from tonewright.world.sprites.art import FIRST_SPRITE_TONE
from tonewright.world.sprites.atlas import FIRST_FRAME_COLUMN, STYLES, TONE_CODE
from tonewright.world.sprites.scatter import INSTANCE

_CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)])


def fixed_spots(scene: Scene) -> Array:
    """Those that may be filled, whether generated, sown or placed."""
    generated = (chunk.spots[scene.species.may_fill(chunk.spots)] for chunk in scene.world.chunks)
    return np.concatenate([uncovered(np.concatenate([*generated]), scene.footprints.rectangles), scene.sprites])


def creature_spots(scene: Scene, time: float, right: Floats) -> Array:
    creatures = creatures_at(scene, Clock(time, scene.settings.time.loop), right[::2], Cache())
    return np.empty(0, INSTANCE) if creatures is None else creatures


def _painted(scene: FlatScene, index: int, first_ramp: int, is_snowy: int) -> Bytes:
    (left, top, width, height), (*ramps, style, _) = scene.atlas.table[index, :2].astype(int)
    left += width * int(scene.atlas.table[index, FIRST_FRAME_COLUMN, 0])
    codes = scene.atlas.pixels[top : top + height, left : left + width]
    ramp, tone = np.take(ramps, codes[..., 1] > 0), codes[..., 0] / TONE_CODE + FIRST_SPRITE_TONE
    is_white = (codes[..., 2] > 0) & bool(is_snowy and style == STYLES.index("prop"))
    colours = scene.colouring.colours(
        np.where(is_white, SNOW, ramp) + first_ramp, np.where(is_white, 3 + (tone > 2.5), tone)
    )
    return np.dstack([colours, codes[..., 3]])


def sprite_cards(scene: FlatScene, spots: Array, axes: Floats) -> tuple[dict[str, Array], Bytes] | None:
    """They are stretched by the camera's pitch, so that from there a texel is square."""
    if not len(sprites := standing(scene, spots)):
        return None
    looks = np.stack([sprites["sprite"], sprites["first_ramp"], sprites["snow"] > 0.3], 1)
    distinct, which = np.unique(looks, axis=0, return_inverse=True)
    pictures = [_painted(scene, *each) for each in distinct.tolist()]
    sizes = np.array([picture.shape[1::-1] for picture in pictures])
    tallest, lefts = sizes[:, 1].max(), np.cumsum(sizes[:, 0] + 1) - sizes[:, 0] - 1
    sheet = np.hstack([np.pad(each, ((0, tallest - len(each)), (0, 1), (0, 0))) for each in pictures])

    texels = sizes[which][:, None]
    metres = (_CORNERS - (0.5, 0.04)) * texels * sprites["size"][:, None, None] / SPRITE_TEXELS_PER_METRE
    positions = sprites["position"][:, None] + metres @ np.array([axes[0], (0, 1 / max(axes[1, 1], 0.5), 0)])
    across = np.where(sprites["mirrored"][:, None], 1 - _CORNERS[:, 0], _CORNERS[:, 0])
    uv = np.stack([lefts[which][:, None] + across * texels[..., 0], (1 - _CORNERS[:, 1]) * texels[..., 1]], -1)
    return {"POSITION": positions.reshape(-1, 3), "TEXCOORD_0": uv.reshape(-1, 2) / sheet.shape[1::-1]}, sheet
