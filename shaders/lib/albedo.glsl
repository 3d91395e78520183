// The ground's tone in a print: albedo, times form, times texture. They are kept apart, so that no sun breaks a biome.
// The twin of render/flat/albedo.py.
#include "lib/sun.glsl"
#include "lib/turf.glsl"

float albedoOf(float material, Weathering weather) {
    vec4 own = vec4(equal(vec4(mod(material, 4.0)), vec4(0.0, 1.0, 2.0, 3.0)));
    if (material == MATERIAL_FOREST && weather.tone < 0.0) return ALBEDO_CANOPY;
    return material == MATERIAL_ROCK ? ALBEDO_ROCK : dot(own, material < 4.0 ? ALBEDOS_LOW : ALBEDOS_HIGH);
}

float formOf(vec3 normal) {
    float lit = max(dot(normalize(normal * vec3(RELIEF, 1.0, RELIEF)), band_direction), 0.0) / band_direction.y * 0.72;
    return mix(FORM_RANGE.x, FORM_RANGE.y, min(floor(lit * FORM_STEPS + 0.5) / FORM_STEPS, 1.0));
}

// A plate of mean 0.5, embossed a little by its own gradient.
float plateOf(float material, vec3 place) {
    vec4 here = materialTexel(material, place.z, ivec2(place.xy)), beside = materialTexel(material, place.z, ivec2(place.xy) - 1);
    return clamp(0.5 + 0.2 * (here.r - here.b) + 0.08 * (here.r - beside.r), 0.0, 1.0);
}

float printedMaterial(float material, vec3 place, Weathering weather) {
    return albedoOf(material, weather) * (0.75 + 0.5 * plateOf(material, place)) * (1.0 + 0.22 * weather.tone);
}
