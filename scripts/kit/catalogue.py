"""Which pieces each kit holds. Saved projects link to these names, so a piece is never renamed or removed."""

from collections.abc import Callable

from scripts.kit import buildings, crypt, relics, village, villager
from scripts.kit.glb import glb_bytes
from scripts.kit.rigging import Animated
from scripts.kit.shapes import Piece

KITS: dict[str, list[Callable[[], Piece | Animated]]] = {
    "village": [
        *(buildings.cottage, buildings.gabled_house, buildings.tall_house, buildings.boathouse),
        *(buildings.farmhouse, buildings.inn, buildings.windmill),
        *(village.well, village.fruit_stall, village.fish_stall, village.lantern_post, village.fence),
        *(village.jetty, village.quay, village.quay_corner, village.boat, village.sailing_boat),
        *(village.barrel, village.crate, village.sacks, village.cart, village.bench),
        *(village.paving, village.worn_paving, villager.villager, villager.hand_lantern),
    ],
    "crypt": [
        *(crypt.floor, crypt.cracked_floor, crypt.broken_floor, crypt.stairs, crypt.dais),
        *(crypt.wall, crypt.low_wall, crypt.ruined_wall, crypt.corner, crypt.low_corner, crypt.arch, crypt.niche),
        *(crypt.pillar, crypt.broken_pillar, crypt.rubble, relics.sarcophagus, relics.open_sarcophagus),
        *(relics.wall_torch, relics.brazier, relics.candles, relics.crystal),
        *(relics.urn, relics.skull, relics.bones, relics.banner),
    ],
}


def kit_files() -> dict[str, bytes]:
    return {f"{kit}/{make.__name__}.glb": glb_bytes(make()) for kit, pieces in KITS.items() for make in pieces}
