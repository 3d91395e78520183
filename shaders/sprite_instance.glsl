// Works out which sprite stands on a spot. world/species.py and world/atlas.py describe the two tables.
#include "lib/clock.glsl"
#include "lib/local.glsl"
uniform sampler2D species_table;
uniform sampler2D sprite_table;
uniform float scatter_density;
in vec3 position;
in float kind;
in float pick;
in float rank;
in float quirk;

const vec2 CARD[6] = vec2[](vec2(0, 0), vec2(1, 0), vec2(1, 1), vec2(0, 0), vec2(1, 1), vec2(0, 1));
const vec4 NOWHERE = vec4(0.0, 0.0, 2.0, 1.0);

struct Sprite {
    bool stands;
    int index;
    vec4 rectangle;
    vec2 ramps;
    float style;
    bool inWater;
    Local local;
};

Sprite spriteHere() {
    Local local = localSettings(position.xz, fract(quirk * 61.0));
    vec2 species = texelFetch(species_table, ivec2(pick * PICKS, kind), 0).xy;
    int index = int(species.x);
    vec4 traits = texelFetch(sprite_table, ivec2(1, index), 0);
    bool stands = rank < species.y * (traits.w > 0.5 ? scatter_density : 1.0);
    bool inWater = texelFetch(sprite_table, ivec2(2, index), 0).z > 0.5;
    return Sprite(stands, index, texelFetch(sprite_table, ivec2(0, index), 0), traits.xy, traits.z, inWater, local);
}

float frameNow(Sprite sprite) {
    vec2 timing = texelFetch(sprite_table, ivec2(2, sprite.index), 0).xy;
    float step = min(floor(fract(seconds * fitted(timing.x) + quirk * 18.0) * timing.y), timing.y - 1.0);
    return texelFetch(sprite_table, ivec2(FIRST_FRAME_COLUMN + step, sprite.index), 0).x;
}
