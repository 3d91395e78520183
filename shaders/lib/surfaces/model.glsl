// Imported models: on their swatches' ramps, on one ramp, or in their own colours.
#include "lib/camera.glsl"
#include "lib/clouds.glsl"
#include "lib/frame.glsl"
#include "lib/hour.glsl"
#include "lib/light.glsl"
#include "lib/shadow.glsl"
#include "lib/surfaces/lit.glsl"
#include "lib/swatches.glsl"

const float BRIGHT_GLOW = 0.25;  // linear

struct ModelInstance {
    vec3 root;
    float ramp;  // or NO_RAMP
    float outline;
    float object;  // its id
    bool isDrawn;
};

struct ModelTexel {
    vec3 world;
    vec3 normal;
    vec3 faceNormal;  // of its triangle, on the side that is seen
    vec3 albedo;  // sRGB
    vec3 emission;  // linear
};

// All about a texel that neither time nor light changes.
struct ModelSample {
    ModelTexel texel;
    ModelInstance model;
    Swatch swatch;
};

// What is interpolated varies in its last bits with the window, so a pan could tip a texel over a threshold.
// A face that lies in `plane` takes its point and its normal from that instead.
ModelTexel steadied(Camera camera, vec2 texels, vec4 plane, ModelTexel texel) {
    plane *= sign(dot(plane.xyz, texel.faceNormal));
    vec3 world = onPlane(camera, texels, plane, texel.world);
    if (dot(plane.xyz, texel.faceNormal) > 0.995 && distance(world, texel.world) * camera.texelsPerMetre < 0.4) {
        texel.world = world;
        texel.faceNormal = plane.xyz;
    }
    return texel;
}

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

// Snow lies on gentle slopes first, and its edge is ragged.
bool holdsSnow(sampler2D noise, float snow, vec3 world, vec3 normal) {
    float ragged = valueNoise(noise, world.xz * 0.9 + world.y * 0.6).b - 0.5;
    return snow > 0.05 && normal.y + 0.5 * ragged * (1.0 - snow * normal.y) > mix(1.05, 0.42, snow);
}

// `leaning` is how near the texel is to the tone above or below its own, from -0.5 to 0.5.
LitSurface shadeModel(
    sampler2D noise, sampler2D ramps, sampler2D shadowMap,
    Clock clock, Sunlight sun, Clouds clouds, HourGrade grade, Local local, ModelInstance model, Swatch swatch, ModelTexel texel,
    out float leaning
) {
    vec3 normal = dot(texel.normal, texel.faceNormal) < 0.0 ? -texel.normal : texel.normal;  // a face that shows from behind is lit from there
    float sunlit = sunReaches(shadowMap, sun.shadowMatrix, texel.world + texel.faceNormal * 0.12 + sun.direction * 0.2);
    float cloud = step(0.5, cloudShadow(noise, clock, clouds, model.isDrawn ? texel.world : model.root));
    float shift = floor(lightShift(sun, normal, sunlit, cloud) + (model.isDrawn ? local.tone : 0.0) + 0.5);
    if (model.ramp != NO_RAMP) swatch = Swatch(model.ramp, 1.2 + 3.6 * dot(texel.albedo, LUMA), swatch.outline, swatch.dither);
    float glow = max(max(texel.emission.r, texel.emission.g), texel.emission.b);
    if (model.isDrawn && glow == 0.0 && swatch.dither != GLOWING && holdsSnow(noise, local.snow, texel.world, normal)) swatch = Swatch(RAMP_SNOW, 3.0, 0.6 * swatch.outline, 1.0);

    // With no sun to pick them out, bevels would vanish, and a paved floor would be one slab.
    if (model.isDrawn && sun.strength < 0.5 && normal.y > 0.25 && normal.y < 0.95 && swatch.dither != GLOWING) swatch.tone -= 1.0;

    bool hasRamp = swatch.ramp != NO_RAMP;
    float unlit = floor((hasRamp ? swatch.tone : 1.2 + 3.6 * dot(texel.albedo, LUMA)) + 0.5);
    float tone = clamp(unlit + shift, LOWEST_TONE, HIGHEST_TONE), row = hasRamp ? local.firstRamp + swatch.ramp : NO_RAMP;
    vec3 own = shiftedWithoutRamp(graded(grade, texel.albedo), shift);
    vec3 colour = hasRamp ? rampColour(ramps, row, tone) : min(own, 1.0);
    float dither = local.dither * swatch.dither, kind = model.isDrawn ? KIND_DRAWN : KIND_SOLID;
    leaning = hasRamp && model.isDrawn ? swatch.tone - unlit : 0.0;
    if (swatch.dither == GLOWING || (model.isDrawn && glow > BRIGHT_GLOW)) {  // flat colour, whatever the light
        colour = swatch.dither == GLOWING ? rampColour(ramps, row, unlit) : fromLinear(glowing(toLinear(texel.albedo), texel.emission));
        return LitSurface(colour, NO_RAMP, HIGHEST_TONE, texel.world, normal, kind, model.object, 0.0, 0.0, GLOWS);
    }
    if (glow > 0.0) colour = fromLinear(glowing(toLinear(colour), texel.emission));
    if (model.isDrawn && (glow > 0.0 || !hasRamp)) dither = 0.0;
    return LitSurface(colour, row, tone, texel.world, normal, kind, model.object, dither, local.outline * model.outline * swatch.outline, hasRamp ? min(unlit, HIGHEST_TONE) - tone : -shift);
}
