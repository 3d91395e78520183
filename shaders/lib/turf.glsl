// What covers level ground. Tufts read it too, so that they match what they stand on.
#include "lib/fields.glsl"
#include "lib/local.glsl"
#include "lib/noise.glsl"
uniform float ground_patches;
uniform float ground_shore;
uniform float terrain_step;

struct Material {
    float ramp;
    float tone;
};

bool isSnowy(float drift, float snow) {
    return snow > 0.0 && drift < 0.5 + (snow - 0.5) * (0.55 + 0.5 * snow * snow);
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
    return Material(RAMP_GROUND, 3.0 + patches);
}
