"""Sprites and their shadows from above. The twin of shaders/sprites/."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from tonewright.projects.settings.land import MATERIALS
from tonewright.projects.settings.life import RAMP_NAMES
from tonewright.projects.settings.view import SPRITE_TEXELS_PER_METRE
from tonewright.render.camera import Pair
from tonewright.render.flat.ground import GROUND, SNOW, Layer, cover_at
from tonewright.render.flat.local import FlatScene
from tonewright.shaders.constants import FIRE_OBJECT, FIRST_SPRITE_OBJECT
from tonewright.world.arrays import Array, Bytes, Floats, Ints, Mask
from tonewright.world.scene.growth import Growth
from tonewright.world.sprites.art import FIRST_SPRITE_TONE
from tonewright.world.sprites.atlas import FIRST_FRAME_COLUMN, OWN_RAMPS, STYLES, TONE_CODE
from tonewright.world.sprites.habitats import HABITATS

_COVER, _PROP, _ANIMAL = range(len(STYLES))
STANDING = np.dtype(
    [
        ("sprite", int),
        ("x", float),
        ("z", float),
        ("position", float, 3),
        ("size", float),
        ("mirrored", bool),
        ("tone", float),
        ("snow", float),
        ("first_ramp", int),
    ]
)


@dataclass(frozen=True)
class Window:
    """Some texels of the endless grid, whose y runs north."""

    origin: Pair
    size: Pair

    def holding(self, columns: Ints, rows: Ints) -> Mask:
        """Of texels counted from its origin."""
        return (columns >= 0) & (columns < self.size[0]) & (rows >= 0) & (rows < self.size[1])


def standing(scene: FlatScene, spots: Array) -> Array:
    """Which sprite, if any, is on each spot."""
    found = np.zeros(len(spots), STANDING)
    if not len(spots):
        return found
    (x, _, z), random = spots["position"].T.astype(float), spots["random"]
    local, materials = scene.local(x, z, random * 61 % 1, 0.7), cover_at(scene, x, z)[0]
    index, stands = Growth.of(scene.settings).on(spots, scene.species, scene.world.ground.lattice, materials)
    style, is_placed = scene.atlas.table[index, 1, 2], spots["kind"] >= len(HABITATS)

    found["sprite"], found["x"], found["z"], found["size"] = index, x, z, spots["size"]
    found["position"] = spots["position"]
    found["mirrored"] = np.where(
        style == _PROP, (scene.sun.direction[0] > 0) != (is_placed & (random > 0.5)), random > 0.5
    )
    found["tone"], found["snow"], found["first_ramp"] = (
        local.tone,
        np.maximum(local.snow, materials == MATERIALS.index("snow")),
        local.first_ramp,
    )
    return np.asarray(found[stands & (spots["size"] > 0)])


def _kinds(scene: FlatScene, sprites: Array, window: Window) -> Iterator[tuple[int, float, Bytes, Array]]:
    """Each sprite at each size that it has: its first frame, bottom row first, and those that are it.

    Those that are larger than the window come one at a time, so that only the part within it need be worked out.
    """
    for index, size in set(zip(sprites["sprite"].tolist(), sprites["size"].tolist(), strict=True)):
        left, top, width, height = scene.atlas.table[index, 0].astype(int)
        left += width * int(scene.atlas.table[index, FIRST_FRAME_COLUMN, 0])
        art = scene.atlas.pixels[top : top + height, left : left + width][::-1]
        members = sprites[(sprites["sprite"] == index) & (sprites["size"] == size)]
        is_large = max(width, height) * size * scene.zoom / SPRITE_TEXELS_PER_METRE > 2 * max(window.size)
        for some in members[:, None] if is_large else [members]:
            yield index, size, art, some


def _roots(scene: FlatScene, sprites: Array, window: Window) -> tuple[Ints, Ints]:
    column, row = (
        np.floor(np.stack([sprites["x"], -sprites["z"]]) * scene.zoom + 0.5).astype(int)
        - np.array(window.origin)[:, None]
    )
    return column[:, None], row[:, None]


def _within(roots: tuple[Ints, Ints], window: Window) -> tuple[Ints, Ints]:
    """The least offsets from any of these roots that are in the window, and those just past the greatest."""
    return -np.max(roots, (1, 2)), window.size - np.min(roots, (1, 2))


def _shadow_of(scene: FlatScene, art: Bytes, size: float, wanted: tuple[Ints, Ints]) -> tuple[Ints, Ints]:
    """The texels, from its root, that its own outline covers when sheared away from the sun."""
    sun, (height, width) = (
        np.array(scene.sun.direction),
        np.multiply(art.shape[:2], size * scene.zoom / SPRITE_TEXELS_PER_METRE),
    )
    toward = sun[::2] * (1, -1) / np.hypot(*sun[::2])
    across, up, foot = (
        np.array([toward[1], -toward[0]]) * width,
        -toward * max(np.hypot(*sun[::2]) / sun[1], 0.6) * 0.9 * height,
        toward * 0.12 * width,
    )
    corners = np.array([foot + across * side + up * rise for side in (-0.5, 0.5) for rise in (0, 1)])
    low, high = np.clip([np.floor(corners.min(0)), np.ceil(corners.max(0))], *wanted).astype(int)
    texels = np.mgrid[low[0] : high[0], low[1] : high[1]].reshape(2, -1)
    u, v = np.linalg.solve(np.stack([across, up], 1), texels + 0.5 - foot[:, None]) + np.array([[0.5], [0]])
    inside = (u >= 0) & (u < 1) & (v >= 0) & (v < 1)
    columns, rows = texels[:, inside][
        :, art[(v[inside] * len(art)).astype(int), (u[inside] * art.shape[1]).astype(int), 3] > 0
    ]
    return columns, rows


def shadows(scene: FlatScene, sprites: Array, window: Window) -> Mask:
    shadowed = np.zeros(window.size[::-1], bool)
    for index, size, art, members in _kinds(scene, sprites, window):
        if scene.atlas.table[index, 1, 2] != _COVER and len(art) >= 7:
            roots = _roots(scene, members, window)
            columns, rows = map(np.add, roots, _shadow_of(scene, art, size, _within(roots, window)))
            inside = window.holding(columns, rows)
            shadowed[rows[inside], columns[inside]] = True
    return shadowed


def _pixels(scene: FlatScene, sprites: Array, window: Window) -> Iterator[tuple[Ints, Ints, Bytes, Array]]:
    for index, size, art, members in _kinds(scene, sprites, window):
        zoom = size * scene.zoom / SPRITE_TEXELS_PER_METRE
        height, width = np.maximum(np.floor(np.multiply(art.shape[:2], zoom) + 0.5), 1).astype(int)
        sunk = 0 if scene.atlas.table[index, 2, 2] else int(min(len(art) / 8, 2) * zoom)
        column, row = roots = _roots(scene, members, window)
        low, high = np.add(_within(roots, window), (width // 2, sunk))
        shows = (np.arange(width) >= low[0]) & (np.arange(width) < high[0])
        kept = np.arange(max(low[1], 0), min(high[1], height)), np.flatnonzero(shows | shows[::-1])  # or mirrored
        sides = zip(kept, (height, width), art.shape, strict=False)
        scaled = art[np.ix_(*(((each + 0.5) / new * old + 1e-3).astype(int) for each, new, old in sides))]
        solid = np.nonzero(scaled[..., 3])
        up, right = map(np.take, kept, solid)
        columns, rows = (
            column - width // 2 + np.where(members["mirrored"][:, None], width - 1 - right, right),
            row - sunk + up,
        )
        member, pixel = np.nonzero(window.holding(columns, rows))
        yield columns[member, pixel], rows[member, pixel], scaled[solid][pixel], members[member]


def stamp_sprites(scene: FlatScene, sprites: Array, window: Window, layer: Layer) -> None:
    if not len(sprites):
        return
    parts = [np.concatenate(each) for each in zip(*_pixels(scene, sprites, window), strict=True)]
    order = np.argsort(parts[3]["z"], kind="stable")  # the more southerly are written last
    columns, rows, art, owners = (part[order] for part in parts)
    first, second, style, _ = scene.atlas.table[owners["sprite"], 1].T
    ramp, tone = np.where(art[:, 1] > 0, second, first), art[:, 0] / TONE_CODE + FIRST_SPRITE_TONE
    own = first + art[:, 1]
    ramp = np.where(second == OWN_RAMPS, own + own // len(RAMP_NAMES) * len(RAMP_NAMES), ramp)
    is_snowy = (style == _PROP) & (art[:, 2] > 0) & (owners["snow"] > 0.3)
    ramp, tone = np.where(is_snowy, SNOW, ramp), np.where(is_snowy, 3 + (tone > 2.5), tone)
    shift: Floats = layer.shift[rows, columns]
    as_cover = np.where(
        ramp == GROUND, layer.turf[rows, columns] + 0.5 * (tone - 3) + shift, tone + np.floor(0.5 * shift + 0.5)
    )
    tone = np.where(style == _COVER, as_cover, tone + np.floor(owners["tone"] + 0.5))
    layer.colour[rows, columns] = scene.colouring.blended(ramp + owners["first_ramp"], tone)
    if scene.settings.look.traits.is_grey:
        is_paper = art[:, :1] > 255 * np.where(art[:, 1:2] > 0, 0.6, 0.3)
        is_fire = FIRST_SPRITE_OBJECT + owners["sprite"][:, None] == FIRE_OBJECT
        layer.colour[rows, columns] = np.where(is_fire, 255 * is_paper, layer.colour[rows, columns])
        layer.colour[rows, columns] *= 1 - scene.atlas.table[owners["sprite"], FIRST_FRAME_COLUMN, 1:2]
    layer.objects[rows, columns] = FIRST_SPRITE_OBJECT + owners["sprite"]
