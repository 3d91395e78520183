// Drawn detail that tells of the land's heights: slabs in a cliff, the brink of one that faces away, and crags.
#include "lib/ground/fields.glsl"
#include "lib/ground/terrain_texel.glsl"
#include "lib/noise.glsl"

struct Relief {
    bool isRock;
    float tone;  // the rock's, or else one to add to what lies there
    float mostLight;  // tones that the sun may add
};

const float ANY_LIGHT = 9.0;
const float TALLEST_BRINK = 4.0;  // levels; a taller cliff shades nothing beyond it
const float BED = 0.85;  // metres from one slab to the next

// Hard slabs that swell and thin out along the cliff, lit on top and undercut, with softer rock between.
float slabTone(sampler2D noise, Camera camera, float strata, vec3 world, float wander) {
    float texel = texelHeight(camera, world) / BED, height = world.y / BED + 0.9 * wander;
    float bed = floor(height), down = 1.0 - fract(height);
    vec4 own = valueNoise(noise, world.xz / 1.25 + bed * vec2(17.3, 7.7));
    float top = 0.1 * floor(4.0 * own.g), bottom = top + 0.21 * floor(6.0 * own.r), deep = step(height, -1.5);
    if (strata * 1.3 < own.b) return 3.0 - deep;
    if (texel > 0.3) return (down > top && down < bottom ? 3.0 : 2.0) - deep;
    if (down < top || bottom < top + texel) return 2.0 - deep;
    float run = dot(world, camera.right) + 0.5 * own.a + (mod(bed, 2.0) - 0.4) * 0.6 * down + 0.77 * bed;
    if (down < bottom && mod(run, 2.3) * texelsPerMetreAt(camera, world) < 1.2) return 1.0 - deep;  // a slanting crack
    if (down < bottom) return (down < top + texel && own.a > 0.4 ? 4.0 : 3.0) - deep;
    return (down < bottom + texel ? 1.0 : 2.0) - deep;
}

// A worn wall has many small faces. Lit each by itself they are stripes, so they lean toward the line of the whole cliff.
// Without `jitter`, bands of light would end in upright lines.
vec3 wallNormal(vec2 slope, vec2 jitter, Land land, TerrainTexel texel) {
    vec2 place = inCells(land, texel.world.xz), outward = 0.9 * (jitter - 0.5) - normalize(slope + 1e-6);
    bool isCutaway = any(lessThan(min(place, land.lastCorner - place), vec2(0.01)));
    return isCutaway ? texel.normal : normalize(texel.normal + vec3(outward.x, 0.0, outward.y) * 1.5 * land.wear);
}

// A cliff that faces away shows no wall. Its brink is worn to rock, and the land seen just beyond it is in its shade.
// `frayed` is the texel's place in plan, as blades of grass break it up, and `stones` is a fine noise.
Relief brinkAt(sampler2DArray fields, Camera camera, Land land, float amount, TerrainTexel texel, vec2 frayed, vec2 slope, vec2 stones) {
    vec3 ray = viewRay(camera, texel.texels);
    vec2 away = normalize(ray.xz + 1e-6), ground = texel.world.xz;
    vec2 perLevel = ray.xz / min(ray.y, -0.3) * land.levelHeight, start = frayed - away * 2.4 * amount;
    float level = floor(texel.world.y / land.levelHeight + 0.5);
    float drop = min(level - levelAround(fields, land, ground + away * 0.3), 1.0);
    if (drop > 0.02) {
        float toward = smoothstep(0.1, 0.7, dot(slope, away) / max(length(slope), 1e-3));  // the lip hangs over those
        if (drop + 0.65 * amount + 0.45 * stones.r - 1.2 * toward > 0.845) return Relief(true, stones.g > 0.6 ? 4.0 : 3.0, ANY_LIGHT);
    }

    // Follows the line of sight back toward the eye, a little lower in the picture, to see if land rises into it.
    float hidden = levelAround(fields, land, start + perLevel) - level, tallest = 2.0;
    for (float up = 3.0; up <= TALLEST_BRINK; up++) {
        if (surfaceHeight(fields, land, start + up * perLevel - away * CELL) > (level + up - 0.5) * land.levelHeight) tallest = up;
    }
    hidden = max(hidden, levelAround(fields, land, start + tallest * perLevel) - level - tallest + 1.0);
    return Relief(false, 0.0, hidden > 0.98 ? -1.5 : hidden > 0.6 ? -1.0 : hidden > 0.1 ? -0.5 : ANY_LIGHT);
}

// Steep, smooth land breaks into ledges along its contours: a lit edge, a cracked face, and shade at the foot.
// The flat renderer in render/ has the twin.
Relief cragAt(sampler2D noise, sampler2DArray fields, Land land, float amount, vec2 ground, vec2 slope) {
    vec4 broad = valueNoise(noise, ground / 2.7 + 23.0), fine = valueNoise(noise, ground / 0.6 + 5.0);
    float steepness = length(slope), texel = 0.14 * steepness / CRAG_RISE;
    float starts = mix(CRAG_SLOPES.x, CRAG_SLOPES.y, amount) + (0.3 + 2.0 * fieldsAt(fields, land, ground).openWater) * broad.g - 0.15;

    // Cracks run down the slope, to the nearest of eight bearings. Any finer, and they would swirl.
    float bearing = mod(floor(atan(slope.y, slope.x + 1e-6) / 0.7853982 + 0.5), 4.0) * 0.7853982;
    float along = dot(ground, vec2(-sin(bearing), cos(bearing))) / 1.15 + 1.8 * broad.b + 0.3 * fine.r;
    float phase = levelAround(fields, land, ground) * land.levelHeight / CRAG_RISE + 0.85 * broad.r + 0.09 * fine.g;
    vec4 block = hashed(noise, ivec2(floor(along), floor(phase)));
    float share = min((steepness - starts) * 3.2, 1.0) * (0.62 + 0.36 * block.a);
    float down = (1.0 - share) * (0.1 + 0.7 * block.r) + share - fract(phase), across = fract(along);
    float shoulder = texel * (1.0 + 2.5 * block.b * (1.0 - abs(2.0 * across - 1.0)));

    if (share <= 0.16 || down <= 0.0) return Relief(false, 0.0, ANY_LIGHT);
    if (down >= share) return Relief(false, -1.8 * max(1.0 - floor((down - share) / texel / 2.0) / 3.0, 0.0), ANY_LIGHT);
    if (down > share - 1.4 * texel) return Relief(true, 0.0, ANY_LIGHT);
    if (down < shoulder) return Relief(true, 4.0, ANY_LIGHT);
    float face = 2.0 + 0.9 * block.g - step(0.3 + 0.5 * fine.b, down / share);
    return Relief(true, across < 0.13 && block.b < 0.75 ? 0.4 : face + 0.5 * step(across, 0.35), ANY_LIGHT);
}
