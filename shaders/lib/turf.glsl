// What covers the ground. Tufts and blades read it too, so that they match what they stand on.
#include "lib/coverage.glsl"
#include "lib/local.glsl"
#include "lib/noise.glsl"
uniform sampler2DArray material_textures;
uniform float ground_patches;
uniform float ground_tint;
uniform int grass_blades;
uniform float grass_patches;
uniform float grass_patch_size;

struct Material {
    float index;
    float ramp;
    float tone;
};

// The slow changes that all materials share.
struct Weathering {
    float tone;
    float meadow;
    bool isSnowy;
    float variety;
};

// Broad patches of darker and of paler green, where there are blades.
float meadowTone(vec2 ground, float ragged) {
    float bias = 0.75 * painted(PAINT_GRASS_PATCHES, grass_patches, ground);
    float dark = valueNoise(ground * 0.02 / grass_patch_size + 3.4).g + ragged - bias;
    float pale = valueNoise(ground * 0.012 / grass_patch_size + 90.2).a + ragged + bias;
    return grass_blades > 0 && !from_above ? 0.5 * (step(0.7, pale) - step(0.62, dark)) : 0.0;
}

Weathering weatheringAt(vec2 ground, float snow) {
    vec4 broad = roughNoise(ground / 8.5), ragged = broad + 0.07 * (valueNoise(ground / 1.3 + 9.0) - 0.5);
    float reach = ground_patches > 0.0 ? 0.32 - 0.32 * ground_patches : 1.0;
    float patches = 0.5 * (step(0.5 + reach, ragged.r) - step(ragged.r, 0.5 - reach));
    bool isSnowy = snow > 0.0 && ragged.b < 0.5 + (snow - 0.5) * (0.55 + 0.5 * snow * snow);
    return Weathering(patches + 2.0 * ground_tint * (broad.g - 0.5), meadowTone(ground, 0.25 * (ragged.a - 0.5)), isSnowy, ragged.a);
}

float underSnow(float material, Weathering weather) {
    return weather.isSnowy && isAmong(material, HOLDS_SNOW) ? MATERIAL_SNOW : material;
}

// Red and green are a tone and a ramp; blue and alpha are those of the material's plain colour.
vec4 materialTexel(float material, float variant, ivec2 texel) {
    vec4 codes = texelFetch(material_textures, ivec3(texel & (int(TEXTURE_SIDE) - 1), material * VARIANTS + variant), 0);
    return floor(codes * 255.0 + 0.5) / vec4(TONE_STEPS, 1.0, TONE_STEPS, 1.0);
}

float weathered(float material, Weathering weather) {
    if (material == MATERIAL_GRASS) return weather.tone + weather.meadow;
    return material == MATERIAL_SNOW ? min(weather.tone, 0.0) : 0.6 * weather.tone;
}

// The foremost material, without its pattern.
Material turf(vec3 world, Local local) {
    Weathering weather = weatheringAt(world.xz, local.snow);
    float material = underSnow(coverAt(world.xz).first, weather);
    vec4 texel = materialTexel(material, 0.0, ivec2(0));
    return Material(material, texel.a, texel.b + weathered(material, weather));
}
