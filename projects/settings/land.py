"""Settings for the land, its water and what its surfaces look like."""

from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator, Field

from tonewright.projects.limits import MAX_IMAGE_SIDE, MAX_LEVEL, MAX_TERRAIN_CELLS
from tonewright.projects.links import Link
from tonewright.projects.settings.base import ANY_CASE, Section, setting, step_rate

BiomeName = Literal["pasture", "woodland", "steppe", "desert", "badlands", "marsh", "tundra", "alpine", "moor"]
MaterialName = Literal["grass", "heath", "forest", "dirt", "sand", "gravel", "mud", "snow", "rock"]
MATERIALS: tuple[str, ...] = get_args(MaterialName)  # the last is the base that the others lie on
TileMaterial = Literal[MaterialName, "water"]
TILE_MATERIALS = (*MATERIALS, "water")


Level = Annotated[float, Field(ge=0, le=2 * MAX_LEVEL)]


def _as_text(bits: object) -> str:
    return f"{bits:g}" if isinstance(bits, float) else str(bits)


class RawLayout(Section):
    width: int = setting(0, "Raw width", "Samples across a raw heightmap; 0 takes it to be square.", 0, MAX_IMAGE_SIDE)
    bits: Annotated[Literal["auto", "8", "16", "32"], BeforeValidator(_as_text), ANY_CASE] = setting(
        "auto", "Bits", "Of each sample; 32 are floats."
    )
    byte_order: Annotated[Literal["auto", "little", "big"], ANY_CASE] = setting("auto", "Byte order", "Of each sample.")
    sign: Annotated[Literal["auto", "unsigned", "signed"], ANY_CASE] = setting(
        "auto", "Sign", "Whether whole-number samples can be negative. At 16 bits, −32768 is then a void."
    )


class HeightOptions(Section):
    encoding: Annotated[Literal["auto", "grey", "terrarium", "mapbox"], ANY_CASE] = setting(
        "auto", "Encoding", "How an 8-bit colour picture holds heights: as brightness, or packed as in map tiles."
    )
    wild_samples: Annotated[Literal["auto", "drop", "keep"], ANY_CASE] = setting(
        "auto", "Spikes", "Lone spikes and pits far outside the land's range. Auto drops them, with a warning."
    )
    voids: Annotated[Literal["fill", "keep"], ANY_CASE] = setting(
        "fill", "Voids", "Whether the usual marks of missing data, such as −32768, are filled in or kept as heights."
    )
    invert: bool = setting(False, "Invert", "Makes the lowest samples the highest.")


class River(Section):
    width: float = setting(7.5, "Width", "Width of the channel; 0 leaves the land dry.", 0, 24, unit="m")
    meander: float = setting(0.6, "Meander", "How far the river swings from a straight course.", 0, 1)
    falls: int = setting(2, "Waterfalls", "How many levels the river drops on its way through.", 0, 4)
    valley: float = setting(16.0, "Valley", "How far out the land slopes toward the river.", 2, 60, unit="m")


class Terrain(Section):
    shape: Annotated[Literal["terraced", "smooth", "none"], ANY_CASE] = setting(
        "terraced", "Shape", "Flat shelves with cliffs, or rolling slopes. With none, things stand on an unseen plane."
    )
    cells: int = setting(80, "Size", "Side of the world, at 1.4 m a cell.", 16, MAX_TERRAIN_CELLS, unit="cells")
    levels: int = setting(9, "Levels", "How many terraces the land has, or how high smooth land rises.", 2, 24)
    step: float = setting(1.7, "Level height", "Height of one level above the next.", 0.4, 4, unit="m")
    hills: float = setting(34.0, "Hill size", "Distance from one rise to the next.", 12, 160, unit="m")
    cliffs: float = setting(0.8, "Tall cliffs", "Gathers terraces into tall cliffs between broad shelves.", 0, 1)
    wear: float = setting(1.0, "Worn edges", "Wears cliffs and banks out of their straight lines.", 0, 1)
    warp: float = setting(9.0, "Warp", "How far the hills are bent out of shape.", 0, 30, unit="m", advanced=True)
    jitter: float = setting(0.5, "Ragged edges", "How much contours wander.", 0, 1.5, unit="levels", advanced=True)
    jitter_scale: float = setting(
        0.2, "Edge detail", "How quickly contours wander.", 0.05, 0.4, unit="per cell", advanced=True
    )
    sea: float = setting(
        0.0, "Sea", "Sinks the land's outskirts, to make an island. The river then has no falls.", 0, 1
    )
    heightmap: Link | None = setting(None, "Heightmap", "Heights in place of the generated hills.")
    span: tuple[Level, Level] | None = setting(
        None, "Heightmap span", "The exact levels of its lowest and highest samples; null fits it to the land."
    )
    fit: Annotated[Literal["pad", "crop", "stretch", "mirror"], ANY_CASE] = setting(
        "pad", "Fit", "How a heightmap that is not square fills the world. Padding slopes down to its lowest height."
    )
    raw: RawLayout = setting(RawLayout, "Raw heightmap", "What a raw file does not say of itself.")
    heights: HeightOptions = setting(HeightOptions, "Heightmap samples", "How a heightmap's samples become heights.")
    map: Link | None = setting(None, "Map", "Tiles in place of the biome's.")
    map_materials: dict[str, Annotated[TileMaterial, ANY_CASE]] = setting(
        dict, "Map materials", "Corrections, by kind of tile."
    )
    river: River = setting(River, "River", "The river and the valley it cuts.")


class Ground(Section):
    biome: Annotated[BiomeName, ANY_CASE] = setting("pasture", "Biome", "Which materials the land has, and where.")
    roughness: float = setting(0.7, "Edge roughness", "How eroded the borders between materials are.", 0, 1)
    blend: float = setting(0.3, "Edge softness", "How widely one material fades into the next.", 0, 1)
    grade: float = setting(0.0, "Faded ground", "Makes the ground paler and a little greyer.", 0, 1)
    roads: int = setting(0, "Roads", "Dirt roads that find their own way between level places.", 0, 24)
    texture: float = setting(0.0, "Turf texture", "How much the grass material shows its pattern.", 0, 1)
    tint: float = setting(
        0.0, "Tone variation", "Slow, smooth changes of tone across all materials.", 0, 1, advanced=True
    )
    tone: float = setting(
        0.0,
        "Land lightness",
        "Lightens or darkens land and plants, along their ramps.",
        -2,
        2,
        unit="steps",
        paintable=True,
    )
    patches: float = setting(0.5, "Turf patches", "How much of the turf is lighter or darker.", 0, 1)
    brinks: float = setting(
        0.6, "Far cliff edges", "Bare rock on the brink of a cliff that faces away, and shade on the land below.", 0, 1
    )
    crags: float = setting(0.6, "Crags", "How far down from the steepest smooth slopes rock breaks into ledges.", 0, 1)
    natural_rock: bool = setting(
        True, "Natural rock", "Cliffs of slabs that swell and thin out. Off, they are laid in blocks.", advanced=True
    )
    strata: float = setting(0.7, "Rock layers", "Strength of the rock layers in cliffs.", 0, 1, advanced=True)
    lip: float = setting(0.3, "Turf overhang", "How far turf hangs over a cliff.", 0, 1, unit="m", advanced=True)
    shore: float = setting(0.5, "Beaches", "How much bare ground lies along the water.", 0, 1)
    edge: Annotated[Literal["cutaway", "horizon"], ANY_CASE] = setting(
        "cutaway", "World's edge", "A cut through the rock, or more land fading into haze."
    )
    textures: dict[Annotated[MaterialName, ANY_CASE], Link] = setting(
        dict, "Textures", "A picture for any material's pattern."
    )
    anti_repetition: bool = setting(
        True, "Hide repeats", "Varies each texture patch by patch. OpenGL only.", advanced=True
    )
    resolution: int = setting(
        0,
        "Border detail",
        "Samples to a tile. 0 gives 8 up to 128 tiles, 6 up to 176, and then 4.",
        0,
        8,
        advanced=True,
    )


class Water(Section):
    depth: float = setting(0.7, "Depth", "How much deep water darkens.", 0, 1)
    foam: float = setting(0.6, "Foam", "Amount of foam at the banks and under falls.", 0, 1)
    glints: float = setting(0.4, "Glints", "How many sparkles drift on the surface.", 0, 1)
    reflection: float = setting(0.6, "Reflection", "How clearly water and puddles mirror things; 0 is off.", 0, 1)
    ripples: float = setting(0.5, "Ripples", "How far they break up a reflection.", 0, 1)
    reflection_height: float = setting(
        6.0,
        "Reflect up to",
        "Anything higher is lost in the ripples. More is slower.",
        1,
        16,
        unit="m",
        advanced=True,
    )
    speed: float = setting(1.0, "Current", "Speed of the water; 0 stills it.", 0, 4, unit="m/s")
    rate: float = step_rate(0, "Water")
