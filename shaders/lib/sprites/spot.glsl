// Works out which sprite stands on a spot. world/sprites/species.py and world/sprites/atlas.py describe the two tables.
#include "lib/ground/coverage.glsl"
#include "lib/local.glsl"

// A place where a sprite may stand. world/sprites/scatter.py makes them.
struct Spot {
    vec3 position;
    float kind;  // its row of the species table: a habitat, or after those a sprite that was placed or that moves
    float pick;  // from 0 to 1, along that row
    float rank;  // it is filled when the density passes this
    float random;
    float size;  // negative for the blob of shadow under a mover
};

struct Scatter {
    Paintable plants;
    float rocks;
    float animals;
    vec4 paintPlacing;  // for the erase brush's maps
};

struct Sprite {
    bool stands;
    int index;
    vec4 rectangle;  // its first frame's corner and size in the atlas
    vec2 ramps;
    float style;  // a STYLE_ constant
    bool inWater;
    Local local;
};

// The corners of a card's two triangles, from (0, 0) at the lower left to (1, 1).
vec2 cardCorner(int index) {
    return vec2(index == 1 || index == 2 || index == 4, index == 2 || index >= 4);
}

// Whether the erase brush took a generated sprite: its own map and the clearing's both count.
bool isErased(sampler2DArray paint, sampler2D eraseChannels, vec4 placing, Spot spot, int sprite) {
    vec2 channels = texelFetch(eraseChannels, ivec2(sprite, 0), 0).xy, ground = spot.position.xz;
    return fract(spot.random * 173.0) * 0.98 + 0.01 < -min(paintAt(paint, placing, channels.x, ground), paintAt(paint, placing, channels.y, ground));
}

Sprite spriteAt(
    sampler2D noise, sampler2DArray paint, sampler2DArray coverage, sampler2D speciesTable, sampler2D spriteTable, sampler2D eraseChannels,
    Land land, LocalSettings settings, Scatter scatter, Spot spot
) {
    vec2 ground = spot.position.xz;
    Local local = localAt(noise, paint, settings, ground, fract(spot.random * 61.0), 0.7);
    vec2 species = texelFetch(speciesTable, ivec2((spot.pick + local.firstRamp / RAMP_COUNT) * PICKS, spot.kind), 0).xy;
    int index = int(species.x);
    vec4 traits = texelFetch(spriteTable, ivec2(1, index), 0);
    float style = traits.z;
    bool isPlant = traits.w > 0.5, inWater = texelFetch(spriteTable, ivec2(2, index), 0).z > 0.5;
    float density = isPlant ? painted(paint, scatter.plants, ground) : style == STYLE_ANIMAL ? scatter.animals : scatter.rocks;
    float material = coverAt(coverage, land, ground).first;
    bool isSuited = inWater || (isPlant ? isAmong(material, GROWS_PLANTS) : material != MATERIAL_DIRT);
    isSuited = isSuited && (material != MATERIAL_SNOW || style != STYLE_COVER);
    if (material == MATERIAL_SNOW) local.snow = 1.0;
    bool stands = spot.kind >= HABITAT_COUNT
        ? species.y > max(spot.rank, 0.0)
        : spot.rank < species.y * density && !isErased(paint, eraseChannels, scatter.paintPlacing, spot, index) && isSuited;
    return Sprite(stands, index, texelFetch(spriteTable, ivec2(0, index), 0), traits.xy, style, inWater, local);
}
