// The colours of the ground's materials. Tufts and blades read them too, so that they match what they stand on.
#include "lib/ground/coverage.glsl"
#include "lib/local.glsl"

struct Turf {
    float patches;
    float tint;
    bool hasMeadow;  // broad patches of darker and of paler green, which come with blades of grass
    Paintable meadowBias;
    float meadowSize;
};

// The settings that the ground shares with what grows on it.
struct Landscape {
    Land land;
    LocalSettings local;
    Turf turf;
};

struct Material {
    float index;  // a MATERIAL_ constant
    float ramp;
    float tone;
};

// The slow changes that all materials share.
struct Weathering {
    float tone;
    float meadow;  // a further tone, for grass alone
    bool isSnowy;
    float variety;  // a noise that picks among a texture's variants
};

float meadowTone(sampler2D noise, sampler2DArray paint, Turf turf, vec2 ground, float ragged) {
    float bias = 0.75 * painted(paint, turf.meadowBias, ground);
    float dark = valueNoise(noise, ground * 0.02 / turf.meadowSize + 3.4).g + ragged - bias;
    float pale = valueNoise(noise, ground * 0.012 / turf.meadowSize + 90.2).a + ragged + bias;
    return turf.hasMeadow ? 0.5 * (step(0.7, pale) - step(0.62, dark)) : 0.0;
}

Weathering weatheringAt(sampler2D noise, sampler2DArray paint, Turf turf, vec2 ground, float snow) {
    vec4 broad = roughNoise(noise, ground / 8.5), ragged = broad + 0.07 * (valueNoise(noise, ground / 1.3 + 9.0) - 0.5);
    float reach = turf.patches > 0.0 ? 0.32 - 0.32 * turf.patches : 1.0;
    float patches = 0.5 * (step(0.5 + reach, ragged.r) - step(ragged.r, 0.5 - reach));
    bool isSnowy = snow > 0.0 && ragged.b < 0.5 + (snow - 0.5) * (0.55 + 0.5 * snow * snow);
    float meadow = meadowTone(noise, paint, turf, ground, 0.25 * (ragged.a - 0.5));
    return Weathering(patches + 2.0 * turf.tint * (broad.g - 0.5), meadow, isSnowy, ragged.a);
}

float underSnow(float material, Weathering weather) {
    return weather.isSnowy && isAmong(material, HOLDS_SNOW) ? MATERIAL_SNOW : material;
}

// Red and green are a tone and a ramp; blue and alpha are those of the material's plain colour.
vec4 materialTexel(sampler2DArray materials, float material, float variant, ivec2 texel) {
    vec4 codes = texelFetch(materials, ivec3(texel & (int(TEXTURE_SIDE) - 1), material * VARIANTS + variant), 0);
    return floor(codes * 255.0 + 0.5) / vec4(TONE_STEPS, 1.0, TONE_STEPS, 1.0);
}

float weathered(float material, Weathering weather) {
    if (material == MATERIAL_GRASS) return weather.tone + weather.meadow;
    return material == MATERIAL_SNOW ? min(weather.tone, 0.0) : 0.6 * weather.tone;
}

// The material that covers most of a place, without its texture.
Material turfAt(
    sampler2D noise, sampler2DArray paint, sampler2DArray coverage, sampler2DArray materials,
    Landscape landscape, vec2 ground, float snow
) {
    Weathering weather = weatheringAt(noise, paint, landscape.turf, ground, snow);
    float material = underSnow(coverAt(coverage, landscape.land, ground).first, weather);
    vec4 texel = materialTexel(materials, material, 0.0, ivec2(0));
    return Material(material, texel.a, texel.b + weathered(material, weather));
}
