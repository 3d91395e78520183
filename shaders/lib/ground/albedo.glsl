// The ground's grey in a print: albedo, times form, times texture. They are kept apart, so that no sun breaks a biome.
// The flat renderer in render/ has the twin.
#include "lib/ground/covering.glsl"
#include "lib/light.glsl"
#include "lib/shadow.glsl"

float albedoOf(float material, Weathering weather) {
    vec4 own = vec4(equal(vec4(mod(material, 4.0)), vec4(0.0, 1.0, 2.0, 3.0)));
    if (material == MATERIAL_FOREST && weather.tone < 0.0) return ALBEDO_CANOPY;
    return material == MATERIAL_ROCK ? ALBEDO_ROCK : dot(own, material < 4.0 ? ALBEDOS_LOW : ALBEDOS_HIGH);
}

// Hill shading in a few steps, on which level ground is the same at any hour.
float formOf(vec3 toSun, vec3 normal) {
    float lit = max(dot(normalize(normal * vec3(RELIEF, 1.0, RELIEF)), toSun), 0.0) / toSun.y * 0.72;
    return mix(FORM_RANGE.x, FORM_RANGE.y, min(floor(lit * FORM_STEPS + 0.5) / FORM_STEPS, 1.0));
}

// A material's texture as a grey of mean 0.5, embossed a little by its own gradient.
float plateOf(sampler2DArray materials, float material, vec3 place) {
    vec4 here = materialTexel(materials, material, place.z, ivec2(place.xy));
    vec4 beside = materialTexel(materials, material, place.z, ivec2(place.xy) - 1);
    return clamp(0.5 + 0.2 * (here.r - here.b) + 0.08 * (here.r - beside.r), 0.0, 1.0);
}

float materialGrey(sampler2DArray materials, float material, vec3 place, Weathering weather) {
    return albedoOf(material, weather) * (0.75 + 0.5 * plateOf(materials, material, place)) * (1.0 + 0.22 * weather.tone);
}

// The mean of four shadow tests, each `radius` metres from the point.
float softlySunlit(sampler2D shadowMap, mat4 shadowMatrix, vec3 point, float radius) {
    vec3 blur = vec3(radius, 0.0, 0.0);
    return (
        sunReaches(shadowMap, shadowMatrix, point + blur) + sunReaches(shadowMap, shadowMatrix, point - blur)
        + sunReaches(shadowMap, shadowMatrix, point + blur.zyx) + sunReaches(shadowMap, shadowMatrix, point - blur.zyx)
    ) / 4.0;
}

// Under a clear sky. For a cliff it is only a gain, since a cliff's grey follows its lit tone.
float groundGrey(
    sampler2DArray fields, sampler2DArray materials, sampler2D shadowMap,
    Camera camera, Sunlight sun, Land land, bool hasFacets, TerrainTexel texel, Covering covering
) {
    float gain = 1.0 + 0.2 * covering.local.tone;
    if (covering.isCliff) return gain;
    float lattice = FORM_LATTICE / camera.texelsPerMetre;
    vec2 ground = camera.convergence > 0.0 ? texel.world.xz : (floor(texel.world.xz / lattice) + 0.5) * lattice;
    vec3 normal = hasFacets ? texel.normal : groundNormal(fields, land, ground);
    vec3 probe = shadowProbe(camera, texel.world, covering.offSurface);
    float sunlit = softlySunlit(shadowMap, sun.shadowMatrix, probe, 1.0 / camera.texelsPerMetre);
    float shading = mix(1.0, mix(SHADOW_TONE, 1.0, sunlit), sun.shadowStrength * sun.presence);
    float first = materialGrey(materials, covering.first.index, covering.texturePlace, covering.weather);
    float second = materialGrey(materials, covering.second.index, covering.texturePlace, covering.weather);
    return gain * (mix(first, second, covering.weight) * formOf(sun.bandDirection, normal) * shading);
}
