"""The kinds of place where a sprite can live."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Habitat:
    name: str
    spacing: float  # metres between candidate spots
    clearance: float  # metres of level ground needed all round
    style: Literal["cover", "prop", "animal"]  # cover is lit with the turf; the others get outlines and cast shadows
    is_plant: bool = True
    in_water: bool = False


HABITATS = (
    Habitat("tree", 2.15, 0.9, "prop"),
    Habitat("shrub", 2.9, 0.8, "prop"),
    Habitat("rock", 3.1, 0.9, "prop", is_plant=False),
    Habitat("tuft", 0.85, 0.25, "cover"),
    Habitat("flower", 0.95, 0.35, "cover"),
    Habitat("reed", 0.8, 0.15, "prop", in_water=True),
    Habitat("lily", 1.3, 0.7, "prop", in_water=True),
    Habitat("wader", 1.4, 0.6, "animal", is_plant=False, in_water=True),
    Habitat("grazer", 4.0, 1.6, "animal", is_plant=False),
    Habitat("bird", 0, 0, "animal", is_plant=False),
    Habitat("tame", 0, 0.5, "animal", is_plant=False),  # only ever placed; its frames are a gait
    Habitat("own", 0, 0.6, "prop"),
    Habitat("hearth", 0, 0.5, "animal", is_plant=False),
)
HABITAT_INDEX = {habitat.name: index for index, habitat in enumerate(HABITATS)}


def sprite_kind(sprite_index: int) -> int:
    """An instance's kind is a habitat, from which the theme picks a sprite, or else one sprite outright."""
    return len(HABITATS) + sprite_index
