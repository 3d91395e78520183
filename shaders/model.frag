#include "frame_output.glsl"
#include "lib/clouds.glsl"
#include "lib/light.glsl"
#include "lib/shadow.glsl"
#include "model_texture.glsl"
uniform vec3 model_root;
uniform float model_ramp;
uniform float model_outline;
uniform float model_object;
uniform vec4 hour_dark;  // tints for the two ends of a ramp; w is the saturation
uniform vec3 hour_light;
in vec3 surface_point;
in vec3 surface_normal;
in vec3 tint;

// Textures are sRGB and tints are linear, so they meet in linear light and are converted once.
vec3 albedoOf(vec3 texel) {
    vec3 light = tint * mix(texel / 12.92, pow((texel + 0.055) / 1.055, vec3(2.4)), step(0.04045, texel));
    return mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}

// The twin of `graded` in world/daylight.py.
vec3 byTheHour(vec3 colour) {
    float grey = dot(colour, LUMA);
    return clamp(mix(vec3(grey), colour, hour_dark.w) * mix(hour_dark.rgb, hour_light, smoothstep(0.15, 0.65, grey)), 0.0, 1.0);
}

void main() {
    vec4 texel = modelTexel();
    if (texel.a < 0.5) discard;
    vec3 world = surface_point, normal = normalize(surface_normal), albedo = albedoOf(texel.rgb);
    vec3 face = normalize(cross(dFdx(world), dFdy(world)));
    normal = dot(normal, face) < 0.0 ? -normal : normal;  // every face is two-sided

    Local local = localSettings(model_root.xz, 0.5, 0.0);
    local.outline *= model_outline;
    float sunlit = sunReaches(world + face * 0.12 + sun_direction * 0.2);
    float shift = floor(lightShift(normal, sunlit, step(0.5, cloudShadow(model_root))) + 0.5);
    bool isLamplit = lamp_rows > 0.0 && glowAt(world.xz).x > 0.0;
    vec3 own = shifted(isLamplit ? albedo : byTheHour(albedo), NO_RAMP, 0.0, shift);
    float tone = clamp(floor(1.2 + 3.6 * dot(albedo, LUMA) + 0.5) + shift, LOWEST_TONE, HIGHEST_TONE);
    float row = model_ramp == NO_RAMP ? NO_RAMP : local.firstRamp + model_ramp;
    writeFrame(model_ramp == NO_RAMP ? min(own, 1.0) : rampColour(row, tone), row, tone, world, normal, KIND_SOLID, model_object, local);
}
