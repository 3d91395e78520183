"""The numbers that both numpy and GLSL need, under their GLSL names."""

from tonewright.projects.schema import describe
from tonewright.projects.settings.land import MATERIALS
from tonewright.projects.settings.life import MAX_DENSITY, RAMP_NAMES, SPRITE_NAMES
from tonewright.projects.settings.project import PAINTABLE
from tonewright.projects.settings.view import SPRITE_TEXELS_PER_METRE
from tonewright.world import noise
from tonewright.world.animation.rig import MORPHS_ACROSS
from tonewright.world.colour import bands, colouring, dither, hue_ramps, lamplight, palette, ramps, swatches
from tonewright.world.colour import halftone as screen
from tonewright.world.colour import spaces as colour
from tonewright.world.colour.ramps import NO_RAMP
from tonewright.world.ground import textures
from tonewright.world.land import grid as land
from tonewright.world.life import blade_art, blades
from tonewright.world.scene import lamps, pools, styles
from tonewright.world.scene.models import FIRST_MODEL_OBJECT
from tonewright.world.sprites import art as sprites
from tonewright.world.sprites import atlas, species
from tonewright.world.sprites.habitats import HABITATS

Constant = float | tuple[float, ...]

SURFACE_KINDS = ("sky", "solid", "billboard", "water", "cover", "drawn", "particle")
VIEWS = (
    "final",
    "lit",
    "depth",
    "normals",
    "edges",
    "ramps",
    "paint",
    "wind",
    "coverage",
    "top",
    "focus",
    "unprinted",
    "mask",
)
FINISHED_VIEWS = ("final", "paint", "top", "unprinted")  # those that pass through the look
FLAT_VIEWS = ("final", "top", "paint", "coverage", "unprinted", "mask")  # those that the flat renderer has
SKY_DEPTH = 10000.0
OBJECTS = ("no", "ground", "water", "grass", "prop")
FIRST_SPRITE_OBJECT = len(OBJECTS)
FIRE_OBJECT = FIRST_SPRITE_OBJECT + SPRITE_NAMES.index("campfire")
STATES_ACROSS = 256  # blades in a row of their state textures

LAMP_SHADOW_SIDE, LAMP_SHADOWS_ACROSS = 160, 8  # texels along a face of a lamp's cube, and cubes in a row of the atlas
NO_CASTER = 1000.0  # metres
HALO_REACH, RIPPLE_REACH = 6, 3  # texels
AIR_SLOTS, EMITTER_SLOTS = 4, 32  # particles over a cell of ground, and from an emitter
FIGURE_SAMPLES = 4  # along a texel of a sprite sheet
FIGURE_FLAGS = {
    name: 1 << bit for bit, name in enumerate(("solid", "thin", "mark", "sunlit", "glows", "shadow", "rigid"))
}
STRAND_WIDTH = 0.17  # metres to each side of a willow's strand
CRAG_RISE = 2.1  # metres from one ledge to the next
CRAG_SLOPES = (1.1, 0.25)  # rise over run at which they start, with the fewest crags and the most
CLIFF_FOOT = 0.24  # levels below the land around, at which a terrace is drawn as rock from above
HORIZON_HAZE = (1.42, 2.9)  # from and to, in half-widths of the world


def _bits(materials: tuple[str, ...]) -> int:
    return sum(1 << MATERIALS.index(name) for name in materials)


CONSTANTS: dict[str, Constant] = {
    "ALBEDOS_HIGH": tuple(screen.ALBEDOS[name] for name in MATERIALS[4:8]),
    "ALBEDOS_LOW": tuple(screen.ALBEDOS[name] for name in MATERIALS[:4]),
    **{f"ALBEDO_{name.upper()}": albedo for name, albedo in screen.ALBEDOS.items()},
    "FORM_LATTICE": screen.FORM_LATTICE,
    "FORM_RANGE": screen.FORM_RANGE,
    "FORM_STEPS": screen.FORM_STEPS,
    "GRAIN_MIXERS": screen.GRAIN_MIXERS,
    "GRAIN_SHIFT": screen.GRAIN_SHIFT,
    "GRAIN_SIDE": screen.GRAIN_SIDE,
    **{name: getattr(hue_ramps, name) for name in ("HUES", "HUE_REACH", "DARKEST_HUE", "HUE_COLUMNS_PER_TONE")},
    **{name: getattr(pools, name) for name in ("MAX_POOLS", "POOL_GAIN", "POOL_SHOULDER", "SOLID_GLOW")},
    **{
        name: getattr(lamplight, name)
        for name in (
            "LAMP_LEVELS",
            "LEVEL_GAINS",
            "LEVEL_TINTS",
            "FULL_LIGHT",
            "FULL_RISE",
            "NIGHT_RISE",
            "OWN_COLOUR",
            "OPPOSED",
            "DAY_TINT",
        )
    },
    "MAX_TINTS": lamplight.MAX_GLOW_TINTS + lamplight.MAX_LAMP_TINTS,
    "LAMP_GRID": lamps.LAMP_GRID,
    "TINT_CODES": lamps.TINT_CODES,
    "LAMP_SHADOW_SIDE": LAMP_SHADOW_SIDE,
    "LAMP_SHADOWS_ACROSS": LAMP_SHADOWS_ACROSS,
    "NO_CASTER": NO_CASTER,
    "HALO_REACH": HALO_REACH,
    "RIPPLE_REACH": RIPPLE_REACH,
    "AIR_SLOTS": AIR_SLOTS,
    "EMITTER_SLOTS": EMITTER_SLOTS,
    "HAZE_STEPS": colouring.HAZE_STEPS,
    "MIST_COVER": colouring.MIST_COVER,
    "MORPHS_ACROSS": MORPHS_ACROSS,
    "GLOWING": styles.GLOWING,
    "FIGURE_SAMPLES": FIGURE_SAMPLES,
    **{f"FIGURE_{name.upper()}": bit for name, bit in FIGURE_FLAGS.items()},
    "FIRE_OBJECT": FIRE_OBJECT,
    "RELIEF": screen.RELIEF,
    "SHADOW_TONE": screen.SHADOW_TONE,
    "SHARPNESS_EDGES": screen.SHARPNESS_EDGES,
    "FIRST_MODEL_OBJECT": FIRST_MODEL_OBJECT,
    "TONE_RATIO": colouring.TONE_RATIO,
    "BLADES_ACROSS": blades.BLADES_ACROSS,
    "AMBIENT_FORM": bands.AMBIENT_FORM,
    "OWN_RAMPS": atlas.OWN_RAMPS,
    "LIGHT_CELLS": swatches.LIGHT_CELLS,
    "TINT_CELLS": swatches.TINT_CELLS,
    "TINT_FLOOR": swatches.TINT_FLOOR,
    "TINT_REACH": swatches.TINT_REACH,
    "TONE_LIGHTNESS": swatches.TONE_LIGHTNESS,
    **{f"TO_CONES_{index}": row for index, row in enumerate(colour.TO_CONES)},
    **{f"TO_OKLAB_{index}": row for index, row in enumerate(colour.TO_OKLAB)},
    "BOUNCE": bands.BOUNCE,
    "CARD_LEVELS": blade_art.CARD_LEVELS,
    "CARD_SIDE": blade_art.CARD_SIDE,
    "FOG_TONE": colouring.FOG_TONE,
    "STATES_ACROSS": STATES_ACROSS,
    "STRAND_WIDTH": STRAND_WIDTH,
    "TUFTS": blade_art.TUFTS,
    "CLIFF_FOOT": CLIFF_FOOT,
    "CRAG_RISE": CRAG_RISE,
    "CRAG_SLOPES": CRAG_SLOPES,
    "GRADE_GAIN": colour.GRADE_GAIN,
    "GRADE_LIFT": colour.GRADE_LIFT,
    "GRADE_SATURATION": colour.GRADE_SATURATION,
    "GROWS_GRASS": tuple(textures.GROWS_GRASS[name] for name in ("grass", "heath", "forest", "snow")),
    "GROWS_PLANTS": _bits(textures.GROWS_PLANTS),
    "HOLDS_SNOW": _bits(textures.HOLDS_SNOW),
    "HORIZON_HAZE": HORIZON_HAZE,
    "REC_709": colour.REC_709,
    "TEXTURE_SIDE": textures.TEXTURE_SIDE,
    "TONE_STEPS": textures.TONE_STEPS,
    "VARIANTS": textures.VARIANTS,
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
    **{f"MATERIAL_{name.upper()}": code for code, name in enumerate(MATERIALS)},
    **{f"KIND_{name.upper()}": code for code, name in enumerate(SURFACE_KINDS)},
    **{f"VIEW_{name.upper()}": code for code, name in enumerate(VIEWS)},
    **{f"STYLE_{name.upper()}": code for code, name in enumerate(atlas.STYLES)},
}
