"""Decides which sprite stands on a spot, if any: a small table, so that themes and densities move no geometry."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tonewright.projects.settings.life import MAX_DENSITY, SPRITE_NAMES, SpriteSettings
from tonewright.world.arrays import Array, Floats, Mask
from tonewright.world.sprites.art import UNSET, built_in_sprite
from tonewright.world.sprites.habitats import HABITATS, sprite_kind

PICKS = 128
ADDED_SPRITE_SHARE = 0.25  # of a sprite switched on in a theme that lacks it
PAINTED_RANK = 0.5  # of a painted sprite's spots; those placed singly have less


def is_shown(name: str, plants: dict[str, float], settings: SpriteSettings) -> bool:
    if settings.enabled is not None:
        return settings.enabled
    return plants.get(name, 0) > 0 or not built_in_sprite(name).habitat.spacing


def abundance(name: str, plants: dict[str, float], settings: SpriteSettings) -> float:
    if not is_shown(name, plants, settings):
        return 0.0
    share = plants.get(name) or (ADDED_SPRITE_SHARE if settings.enabled else 0.0)
    return share * settings.density


def species_table(plants: dict[str, float], sprites: dict[str, SpriteSettings]) -> Floats:
    """[kind, pick] holds a sprite's index, and the rank below which spots are filled with it."""
    table = np.zeros((sprite_kind(len(SPRITE_NAMES)), PICKS, 2), np.float32)
    for row, habitat in zip(table, HABITATS, strict=False):
        members = [index for index, name in enumerate(SPRITE_NAMES) if built_in_sprite(name).habitat is habitat]
        names = [SPRITE_NAMES[index] for index in members]
        wanted = np.array([abundance(name, plants, sprites.get(name, UNSET)) for name in names])
        # A thinned sprite keeps its share of the spots and leaves them empty, so that the others stay put.
        shares = np.maximum(wanted, [plants.get(name, 0) for name in names])
        if shares.any():
            member = np.searchsorted(np.cumsum(shares) / shares.sum(), (np.arange(PICKS) + 0.5) / PICKS)
            row[:, 0] = np.array(members)[member]
            row[:, 1] = wanted[member] / shares[member] * shares.sum() / MAX_DENSITY
    table[sprite_kind(0) :, :, 0] = np.arange(len(SPRITE_NAMES))[:, None]
    table[sprite_kind(0) :, :, 1] = [[sprites.get(name, UNSET).enabled is not False] for name in SPRITE_NAMES]
    return table


@dataclass(frozen=True, eq=False)
class SpeciesTable:
    """The tables of the themes on show, side by side, and the most that density multiplies them anywhere."""

    table: Floats
    densest: tuple[float, float, float]  # for plants, rocks and animals

    def may_fill(self, spots: Array) -> Mask:
        limits = self.table[..., 1].reshape(len(self.table), -1, PICKS).max(1)
        groups = [0 if each.is_plant else 2 if each.style == "animal" else 1 for each in HABITATS]
        limits[: len(HABITATS)] *= np.take(self.densest, groups)[:, None]
        return np.asarray(
            spots["rank"] < limits[spots["kind"].astype(int), (spots["pick"] * PICKS).astype(int) % PICKS]
        )


def species_of(
    plants: Sequence[dict[str, float]], sprites: dict[str, SpriteSettings], densest: tuple[float, float, float]
) -> tuple[SpeciesTable, SpeciesTable | None]:
    """The species that are drawn as sprites, and any that models stand in for. One placed singly is always a sprite."""
    table = np.hstack([species_table(each, sprites) for each in plants])
    is_model = np.array([sprites.get(name, UNSET).model is not None for name in SPRITE_NAMES])[
        table[..., 0].astype(int)
    ]
    if not is_model.any():
        return SpeciesTable(table, densest), None
    as_sprites, as_models = table.copy(), table.copy()
    is_outright = np.arange(len(table))[:, None] >= sprite_kind(0)
    as_sprites[..., 1] *= np.where(is_model, is_outright * PAINTED_RANK / 2, 1)
    as_models[..., 1] *= is_model
    return SpeciesTable(as_sprites, densest), SpeciesTable(as_models, densest)
