// Works out which sprite stands on a spot. world/sprites/species.py and world/sprites/atlas.py describe the two tables.
#include "lib/camera.glsl"
#include "lib/clock.glsl"
#include "lib/coverage.glsl"
#include "lib/local.glsl"
uniform sampler2D species_table;
uniform sampler2D sprite_table;
uniform sampler2D erase_channels;
uniform float scatter_density;
uniform float scatter_rocks;
uniform float scatter_animals;
in vec3 position;
in float kind;
in float pick;
in float rank;
in float random;
in float size;

const vec2 CARD[6] = vec2[](vec2(0, 0), vec2(1, 0), vec2(1, 1), vec2(0, 0), vec2(1, 1), vec2(0, 1));

struct Sprite {
    bool stands;
    int index;
    vec4 rectangle;
    vec2 ramps;
    float style;
    bool inWater;
    Local local;
};

// Whether the erase brush took a generated sprite: its own map and the clearing's both count.
bool isErased(int sprite) {
    vec2 channels = texelFetch(erase_channels, ivec2(sprite, 0), 0).xy;
    return fract(random * 173.0) * 0.98 + 0.01 < -min(paintAt(channels.x, position.xz), paintAt(channels.y, position.xz));
}

Sprite spriteHere() {
    Local local = localSettings(position.xz, fract(random * 61.0), 0.7);
    vec2 species = texelFetch(species_table, ivec2((pick + local.firstRamp / RAMP_COUNT) * PICKS, kind), 0).xy;
    int index = int(species.x);
    vec4 traits = texelFetch(sprite_table, ivec2(1, index), 0);
    float density = traits.w > 0.5 ? painted(PAINT_SCATTER_DENSITY, scatter_density, position.xz) : traits.z == STYLE_ANIMAL ? scatter_animals : scatter_rocks;
    bool inWater = texelFetch(sprite_table, ivec2(2, index), 0).z > 0.5;
    float material = coverAt(position.xz).first;
    bool isSuited = inWater || (traits.w > 0.5 ? isAmong(material, GROWS_PLANTS) : material != MATERIAL_DIRT);
    isSuited = isSuited && (material != MATERIAL_SNOW || traits.z != STYLE_COVER);
    if (material == MATERIAL_SNOW) local.snow = 1.0;
    bool stands = kind >= HABITAT_COUNT ? species.y > max(rank, 0.0) : rank < species.y * density && !isErased(index) && isSuited;
    return Sprite(stands, index, texelFetch(sprite_table, ivec2(0, index), 0), traits.xy, traits.z, inWater, local);
}

float frameNow(Sprite sprite) {
    vec4 timing = texelFetch(sprite_table, ivec2(2, sprite.index), 0);
    float step = min(floor(fract(seconds * fitted(timing.x) + random * 18.0) * timing.y), timing.y - 1.0);
    if (from_above || (timing.w > 0.5 && pick == 0.0)) step = 0.0;  // a gait stops when its owner does
    return texelFetch(sprite_table, ivec2(FIRST_FRAME_COLUMN + step, sprite.index), 0).x;
}
