"""Sprites that the user has put down: scattered with a brush, or placed one at a time."""

from dataclasses import dataclass

import numpy as np

from tonewright.projects.paintmap import FULL, PaintMap
from tonewright.projects.settings.life import SPRITE_NAMES
from tonewright.projects.settings.paint import DETAIL, SPRITE_LAYERS, Paint, Thing
from tonewright.world.arrays import Array, Floats
from tonewright.world.habitats import sprite_kind
from tonewright.world.land import CELL, Land
from tonewright.world.noise import stream
from tonewright.world.scatter import INSTANCE, firm_ground, jittered_grid
from tonewright.world.sprites import built_in_sprite

_ALWAYS = -1.0  # a rank that every density passes
_FLIGHT = 6.0  # metres
_LOOSEST = 2.6  # metres between spots, for those that nature spaces by territory


@dataclass(frozen=True)
class Sowing:
    sprite: str
    map: PaintMap
    weight: float

    def on(self, land: Land) -> "Sowing":
        return Sowing(self.sprite, self.map.cropped(land.detailed_box(DETAIL)), self.weight)


def sowings(paint: Paint) -> tuple[Sowing, ...]:
    sown = (layer for layer in paint.layers if layer in SPRITE_LAYERS and paint.weight_of(layer))
    return tuple(Sowing(SPRITE_LAYERS[layer], paint.map_of(layer), paint.weight_of(layer)) for layer in sown)


def _instances(land: Land, sprites: Array, x: Floats, z: Floats, quirk: Floats) -> Array:
    instances = np.zeros(len(x), INSTANCE)
    height = land.surface_at(x, z) + _FLIGHT * (sprites == SPRITE_NAMES.index("bird"))
    instances["position"] = np.stack([x, height, z], 1)
    instances["kind"], instances["rank"], instances["quirk"] = sprites + sprite_kind(0), _ALWAYS, quirk
    return instances


def sown_spots(sowing: Sowing, land: Land, low: Floats, high: Floats) -> Array:
    """They ignore the seed, so that a painted grove stays as it was wherever the new land has room for it."""
    habitat = built_in_sprite(sowing.sprite).habitat
    spacing = _LOOSEST if habitat.style == "animal" else habitat.spacing * 0.8
    x, z, luck, _, quirk = jittered_grid(stream(0, sowing.sprite), spacing, low, high)
    box = land.detailed_box(DETAIL)
    column, row = (np.rint(along * DETAIL / CELL).astype(int) for along in (x, z))
    amount = sowing.map.read(box)[row - box.top, column - box.left, 0] / FULL * sowing.weight
    suits = (land.is_wet_at(x, z) == habitat.in_water) | (habitat.name == "bird")
    chosen = np.flatnonzero((luck < amount) & suits)
    chosen = chosen[firm_ground(land, x[chosen], z[chosen], habitat.clearance / 2)]
    facing = quirk[chosen] / (2 if habitat.style == "prop" else 1)  # props keep their lit side to the sun
    return _instances(land, np.full(len(chosen), SPRITE_NAMES.index(sowing.sprite)), x[chosen], z[chosen], facing)


def thing_instances(things: tuple[Thing, ...], land: Land) -> Array:
    """One for each thing, in order. Any beyond the world's edge is ranked never to show."""
    rows = [(SPRITE_NAMES.index(thing.sprite), thing.x, thing.z, thing.flipped) for thing in things]
    sprites, x, z, flipped = np.array(rows, float).reshape(-1, 4).T
    instances = _instances(land, sprites, x, z, (flipped + 0.02 + (np.arange(len(x)) * 0.382) % 0.96) / 2)
    instances["rank"][~land.contains(x, z)] = np.finfo(np.float32).max
    return instances
