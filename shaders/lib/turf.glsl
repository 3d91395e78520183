// What covers level ground. Tufts read it too, so that they match what they stand on.
#include "lib/fields.glsl"
#include "lib/local.glsl"
#include "lib/noise.glsl"
uniform float ground_patches;
uniform float ground_shore;
uniform int grass_blades;
uniform float grass_patches;
uniform float grass_patch_size;

struct Material {
    float ramp;
    float tone;
};

bool isSnowy(float drift, float snow) {
    return snow > 0.0 && drift < 0.5 + (snow - 0.5) * (0.55 + 0.5 * snow * snow);
}

// Broad patches of darker and of paler green, where there are blades.
float meadowTone(vec2 ground, float ragged) {
    float bias = 0.75 * painted(PAINT_GRASS_PATCHES, grass_patches, ground);
    float dark = valueNoise(ground * 0.02 / grass_patch_size + 3.4).g + ragged - bias;
    float pale = valueNoise(ground * 0.012 / grass_patch_size + 90.2).a + ragged + bias;
    return grass_blades > 0 ? 0.5 * (step(0.7, pale) - step(0.62, dark)) : 0.0;
}

Material turf(vec3 world, Local local) {
    vec4 broad = roughNoise(world.xz / 8.5), fine = valueNoise(world.xz / 1.3 + 9.0);
    vec4 ragged = broad + 0.07 * (fine - 0.5);
    Fields land = fieldsAt(world.xz);
    float reach = ground_patches > 0.0 ? 0.3 - 0.32 * ground_patches + 0.02 : 1.0;
    float patches = 0.5 * (step(0.5 + reach, ragged.r) - step(ragged.r, 0.5 - reach));

    float aboveBank = world.y / terrain_step - land.meanLevel;
    float beach = land.openWater + 1.1 * (ragged.g - 0.75) + 0.4 * ground_shore - step(0.6, aboveBank);
    if (ground_shore > 0.0 && land.openWater > 0.02 + 0.08 * fine.g && beach > 0.12) {
        return Material(RAMP_SOIL, land.openWater + 0.2 * fine.b > 0.5 ? 2.0 : 3.0);
    }
    if (isSnowy(ragged.b + 0.3 * land.openWater, local.snow)) return Material(RAMP_SNOW, 4.0 + min(patches, 0.0));
    return Material(RAMP_GROUND, 3.0 + patches + meadowTone(world.xz, 0.25 * (ragged.a - 0.5)));
}
