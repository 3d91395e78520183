"""Sprites that the user has put down: scattered with a brush, or placed one at a time."""

from dataclasses import dataclass

import numpy as np

from tonewright.projects.paintmap import FULL, PaintMap
from tonewright.projects.settings.life import SPRITE_NAMES
from tonewright.projects.settings.paint import DETAIL, SPRITE_LAYERS, Paint
from tonewright.projects.settings.things import Thing
from tonewright.world.arrays import Array, Floats
from tonewright.world.clock import Clock
from tonewright.world.land.grid import CELL, Land
from tonewright.world.life.routes import Routes
from tonewright.world.noise import stream
from tonewright.world.sprites.art import built_in_sprite
from tonewright.world.sprites.habitats import sprite_kind
from tonewright.world.sprites.scatter import INSTANCE, has_level_ground, jittered_grid
from tonewright.world.sprites.species import PAINTED_RANK

_ALWAYS_FILLED = -1.0  # a rank that every density passes
_FLIGHT, _WADING = 6.0, 0.45  # metres
_ANIMAL_SPACING = 2.6  # metres between painted spots, for animals and habitats with no spacing of their own


@dataclass(frozen=True)
class SpritePaint:
    sprite: str
    map: PaintMap
    weight: float

    def on(self, land: Land) -> "SpritePaint":
        return SpritePaint(self.sprite, self.map.cropped(land.detailed_box(DETAIL)), self.weight)


def sprite_paints(paint: Paint) -> tuple[SpritePaint, ...]:
    sown = (layer for layer in paint.layers if layer in SPRITE_LAYERS and paint.weight_of(layer))
    return tuple(SpritePaint(SPRITE_LAYERS[layer], paint.map_of(layer), paint.weight_of(layer)) for layer in sown)


def _instances(sprites: Array, x: Floats, surface: Floats, z: Floats, random: Floats) -> Array:
    instances = np.zeros(len(x), INSTANCE)
    instances["position"].T[:] = x, surface + _FLIGHT * (sprites == SPRITE_NAMES.index("bird")), z
    instances["kind"], instances["rank"], instances["random"] = sprites + sprite_kind(0), _ALWAYS_FILLED, random
    instances["size"] = 1
    return instances


def painted_spots(sprite_paint: SpritePaint, land: Land, low: Floats, high: Floats) -> Array:
    """Instances for a painted sprite layer.

    They ignore the seed, so a painted grove stays put where new land allows.
    """
    habitat = built_in_sprite(sprite_paint.sprite).habitat
    spacing = _ANIMAL_SPACING if habitat.style == "animal" or not habitat.spacing else habitat.spacing * 0.8
    x, z, chance, _, random = jittered_grid(stream(0, sprite_paint.sprite), spacing, low, high)
    box = land.detailed_box(DETAIL)
    column, row = (np.rint(along * DETAIL / CELL).astype(int) for along in (x, z))
    amount = sprite_paint.map.read(box)[row - box.top, column - box.left, 0] / FULL * sprite_paint.weight
    suits = (land.is_wet_at(x, z) == habitat.in_water) | (habitat.name == "bird")
    chosen = np.flatnonzero((chance < amount) & suits)
    chosen = chosen[has_level_ground(land, x[chosen], z[chosen], habitat.clearance / 2)]
    facing = random[chosen] / (2 if habitat.style == "prop" else 1)  # props keep their lit side to the sun
    x, z = x[chosen], z[chosen]
    sprites = np.full(len(chosen), SPRITE_NAMES.index(sprite_paint.sprite))
    spots = _instances(sprites, x, land.surface_at(x, z), z, facing)
    spots["rank"] = PAINTED_RANK
    return spots


def standing_sprites(things: tuple[Thing, ...], land: Land) -> Array:
    rows = [
        (SPRITE_NAMES.index(t.kind), t.x, t.z, t.flipped, t.size, t.height)
        for t in things
        if t.is_sprite and not t.moves
    ]
    sprites, x, z, flipped, sizes, lifts = np.array(rows, float).reshape(-1, 6).T
    instances = _instances(
        sprites, x, land.surface_at(x, z) + lifts, z, (flipped + 0.02 + (x * 7.3 + z * 3.1) % 0.96) / 2
    )
    instances["size"] = sizes
    return instances[land.contains(x, z)]


def moving_sprites(routes: Routes, land: Land, clock: Clock, seconds: float, right: Floats) -> Array:
    """Instances for the moving sprites, and then for their shadows. `right` is the screen's right, as (x, z)."""
    now, earlier, long_ago = routes.at(clock, seconds - np.array([0, 0.1, 3]))
    is_moving = np.hypot(*(now - earlier).T) > 1e-3
    heads_left = np.where(is_moving[:, None], now - earlier, now - long_ago) @ right < -1e-6
    x, z = now.T
    surface, wades = land.footing_at(x, z)
    is_inside = land.contains(x, z)
    random = (heads_left + 0.02 + np.arange(len(now)) * 0.382 % 0.96) / 2
    instances = _instances(routes.sprites, x, surface - _WADING * wades + routes.lifts, z, random)
    instances["size"], instances["pick"] = routes.sizes, 0.5 * is_moving
    both = instances.repeat(2).reshape(-1, 2).T
    both["size"][1], both["position"][1, :, 1] = -routes.sizes, surface
    return np.asarray(both[np.array([is_inside, is_inside & ~wades & (not land.is_absent)])])
