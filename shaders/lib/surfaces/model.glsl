// Imported models, in their own colours or on a ramp of the theme.
#include "lib/clouds.glsl"
#include "lib/light.glsl"
#include "lib/shadow.glsl"
#include "lib/surfaces/lit.glsl"

// What the hour does to colours that have no ramp.
struct HourGrade {
    vec3 darkTint;
    vec3 lightTint;
    float saturation;
};

struct ModelInstance {
    vec3 root;
    float ramp;  // or NO_RAMP
    float outline;
    float object;  // its id
};

struct ModelTexel {
    vec3 world;
    vec3 normal;
    vec3 faceNormal;  // of its triangle, on the side that is seen
    vec3 albedo;  // sRGB
    vec3 emission;  // linear
    bool isLamplit;
};

vec3 toLinear(vec3 colour) {
    return mix(colour / 12.92, pow((colour + 0.055) / 1.055, vec3(2.4)), step(0.04045, colour));
}

vec3 fromLinear(vec3 linear) {
    return mix(linear * 12.92, 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, linear));
}

// The twin of `glowing` in world/colour/spaces.py.
vec3 glowing(vec3 lit, vec3 emission) {
    vec3 total = lit + emission;
    return total / max(max(total.r, total.g), max(total.b, 1.0));
}

// The twin of `graded` in world/colour/daylight.py.
vec3 graded(HourGrade grade, vec3 colour) {
    float grey = dot(colour, LUMA);
    vec3 tint = mix(grade.darkTint, grade.lightTint, smoothstep(0.15, 0.65, grey));
    return clamp(mix(vec3(grey), colour, grade.saturation) * tint, 0.0, 1.0);
}

LitSurface shadeModel(
    sampler2D noise, sampler2D ramps, sampler2D shadowMap,
    Clock clock, Sunlight sun, Clouds clouds, HourGrade grade, Local local, ModelInstance model, ModelTexel texel
) {
    vec3 normal = dot(texel.normal, texel.faceNormal) < 0.0 ? -texel.normal : texel.normal;  // a face that shows from behind is lit from there
    float sunlit = sunReaches(shadowMap, sun.shadowMatrix, texel.world + texel.faceNormal * 0.12 + sun.direction * 0.2);
    float shift = floor(lightShift(sun, normal, sunlit, step(0.5, cloudShadow(noise, clock, clouds, model.root))) + 0.5);
    vec3 own = shiftedWithoutRamp(texel.isLamplit ? texel.albedo : graded(grade, texel.albedo), shift);
    float tone = clamp(floor(1.2 + 3.6 * dot(texel.albedo, LUMA) + 0.5) + shift, LOWEST_TONE, HIGHEST_TONE);
    float row = model.ramp == NO_RAMP ? NO_RAMP : local.firstRamp + model.ramp;
    vec3 colour = model.ramp == NO_RAMP ? min(own, 1.0) : rampColour(ramps, row, tone);
    if (dot(texel.emission, vec3(1.0)) > 0.0) colour = fromLinear(glowing(toLinear(colour), texel.emission));
    return LitSurface(colour, row, tone, texel.world, normal, KIND_SOLID, model.object, local.dither, local.outline * model.outline);
}
