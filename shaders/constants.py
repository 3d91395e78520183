"""The numbers that both numpy and GLSL need, under their GLSL names."""

from tonewright.projects.schema import describe
from tonewright.projects.settings.life import MAX_DENSITY, RAMP_NAMES
from tonewright.projects.settings.project import PAINTABLE
from tonewright.projects.settings.view import SPRITE_TEXELS_PER_METRE
from tonewright.world import (
    atlas,
    bands,
    blade_art,
    blades,
    colour,
    colouring,
    dither,
    land,
    noise,
    palette,
    ramps,
    species,
    sprites,
)
from tonewright.world.habitats import HABITATS

Constant = float | tuple[float, ...]

SURFACE_KINDS = ("sky", "solid", "billboard", "water", "cover")
VIEWS = ("final", "lit", "depth", "normals", "edges", "ramps", "paint", "wind")
SKY_DEPTH = 10000.0
NO_RAMP = 255
OBJECTS = ("no", "ground", "water", "grass", "prop")
FIRST_SPRITE_OBJECT = len(OBJECTS)
STATES_ACROSS = 256  # blades in a row of their state textures

CONSTANTS: dict[str, Constant] = {
    "BLADES_ACROSS": blades.BLADES_ACROSS,
    "CARD_LEVELS": blade_art.CARD_LEVELS,
    "CARD_SIDE": blade_art.CARD_SIDE,
    "FOG_TONE": colouring.FOG_TONE,
    "STATES_ACROSS": STATES_ACROSS,
    "STRAND_WIDTH": 0.17,
    "TUFTS": blade_art.TUFTS,
    "CELL": land.CELL,
    "COLUMNS_PER_TONE": colouring.COLUMNS_PER_TONE,
    "FIRST_FRAME_COLUMN": atlas.FIRST_FRAME_COLUMN,
    "FIRST_SPRITE_OBJECT": FIRST_SPRITE_OBJECT,
    "FIRST_SPRITE_TONE": sprites.FIRST_SPRITE_TONE,
    "HABITAT_COUNT": len(HABITATS),
    "HIGHEST_TONE": ramps.HIGHEST_TONE,
    "LOOKUP_SIZE": palette.LOOKUP_SIZE,
    "LOWEST_TONE": ramps.LOWEST_TONE,
    "LUMA": colour.LUMA,
    "MAX_DENSITY": MAX_DENSITY,
    "NOISE_SIZE": noise.NOISE_SIZE,
    "NO_RAMP": NO_RAMP,
    "PATTERN_SIZE": dither.PATTERN_SIZE,
    "PICKS": species.PICKS,
    "RAMP_COUNT": len(RAMP_NAMES),
    "SHADE_TONES": bands.SHADE_TONES,
    "SKY_DEPTH": SKY_DEPTH,
    "SPRITE_TEXELS_PER_METRE": SPRITE_TEXELS_PER_METRE,
    "SPRITE_TONES": sprites.SPRITE_TONES,
    "SUN_TONES": bands.SUN_TONES,
    **{
        f"PAINT_{'_'.join(spec.keys).upper()}": (channel, spec.low or 0, spec.high or 0)
        for channel, spec in enumerate(describe(tuple(path.split("."))) for path in PAINTABLE)
    },
    **{f"RAMP_{name.upper()}": row for row, name in enumerate(RAMP_NAMES)},
    **{f"{name.upper()}_OBJECT": code for code, name in enumerate(OBJECTS)},
    **{f"KIND_{name.upper()}": code for code, name in enumerate(SURFACE_KINDS)},
    **{f"VIEW_{name.upper()}": code for code, name in enumerate(VIEWS)},
    **{f"STYLE_{name.upper()}": code for code, name in enumerate(atlas.STYLES)},
}
