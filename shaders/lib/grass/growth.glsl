// What grows at a root. Nothing here depends on time or on the camera.
#include "lib/ground/turf.glsl"

struct Grass {
    float radius;  // of the field, in metres
    Paintable height;
    float width;
    Paintable density;
    vec2 themeDensities;  // of the first theme and of the second
    Paintable flowers;  // per cent
    float seedHeads;  // per cent
};

struct Growth {
    vec3 root;
    float height;  // 0 where nothing grows
    float width;
    float variant;  // a column of the atlas
    bool isFlower;
    float tone;  // before light
    vec4 random;
    Local local;
};

// The share of roots that sprout on a material.
float fertility(float material) {
    vec4 growing = vec4(MATERIAL_GRASS, MATERIAL_HEATH, MATERIAL_FOREST, MATERIAL_SNOW);
    return dot(vec4(equal(vec4(material), growing)), GROWS_GRASS);
}

// `cut` is the share of its height that a glade takes.
Growth growthAt(
    sampler2D noise, sampler2DArray paint, sampler2DArray fields, sampler2DArray coverage, sampler2DArray materials,
    Landscape landscape, Grass grass, vec2 ground, float cut
) {
    Footing footing = footingAt(fields, landscape.land, ground);
    ivec2 seed = ivec2(floor(ground * 997.0));
    vec4 randomForm = hashed(noise, seed + (seed.yx >> 8)), random = hashed(noise, seed.yx + (seed >> 7) + 61);

    Local local = localAt(noise, paint, landscape.local, ground, random.a, 0.7);
    Material under = turfAt(noise, paint, coverage, materials, landscape, ground + (random.rg - 0.5), local.snow);
    float density = painted(paint, grass.density, ground) * fertility(under.index);
    density *= local.firstRamp > 0.0 ? grass.themeDensities.y : grass.themeDensities.x;
    float flowers = painted(paint, grass.flowers, ground) / 100.0 * float(under.ramp == RAMP_GROUND);
    bool isFlower = randomForm.g < flowers, isSeed = !isFlower && randomForm.g > 1.0 - grass.seedHeads / 100.0;

    float rim = length(ground) / grass.radius;
    float height = painted(paint, grass.height, ground) * (isFlower || isSeed ? 1.3 : 0.75 + 0.5 * randomForm.b);
    height *= (1.0 - rim * rim * rim) * (1.0 - cut);
    if (!footing.isFirm || randomForm.r >= density || height < 0.04) height = 0.0;

    float width = grass.width * (0.85 + 0.3 * randomForm.a);
    float variant = isFlower ? TUFTS : isSeed ? TUFTS + 1.0 : floor(randomForm.a * 37.0 - TUFTS * floor(randomForm.a * 37.0 / TUFTS));
    float tone = (under.ramp == RAMP_GROUND ? under.tone : 2.5) + local.tone;
    return Growth(vec3(ground.x, footing.height, ground.y), height, width, variant, isFlower, tone, random, local);
}
