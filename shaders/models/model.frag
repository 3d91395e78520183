#include "common/frame_output.glsl"
#include "lib/clouds.glsl"
#include "lib/light.glsl"
#include "lib/shadow.glsl"
#include "models/model_texture.glsl"
uniform vec4 hour_dark;  // tints for the two ends of a ramp; w is the saturation
uniform vec3 hour_light;
in vec3 surface_point;
in vec3 surface_normal;
in vec3 tint;
in vec4 source;
in vec3 glow;
in vec4 glow_source;
flat in vec3 root;
flat in vec3 traits;

vec3 toLinear(vec3 colour) {
    return mix(colour / 12.92, pow((colour + 0.055) / 1.055, vec3(2.4)), step(0.04045, colour));
}

vec3 fromLinear(vec3 light) {
    return mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}

// The twin of `graded` in world/colour/daylight.py.
vec3 byTheHour(vec3 colour) {
    float grey = dot(colour, LUMA);
    return clamp(mix(vec3(grey), colour, hour_dark.w) * mix(hour_dark.rgb, hour_light, smoothstep(0.15, 0.65, grey)), 0.0, 1.0);
}

void main() {
    vec4 texel = modelTexel(source);
    if (texel.a < 0.5) discard;
    // Textures are sRGB and tints are linear, so they meet in linear light and are converted once.
    vec3 world = surface_point, normal = normalize(surface_normal), albedo = fromLinear(tint * toLinear(texel.rgb));
    vec3 face = normalize(cross(dFdx(world), dFdy(world)));
    normal = dot(normal, face) < 0.0 ? -normal : normal;  // a face that shows from behind is lit from there

    Local local = localSettings(root.xz, 0.5, 0.0);
    local.outline *= traits.y;
    float sunlit = sunReaches(world + face * 0.12 + sun_direction * 0.2);
    float shift = floor(lightShift(normal, sunlit, step(0.5, cloudShadow(root))) + 0.5);
    bool isLamplit = lamp_rows > 0.0 && glowAt(world.xz).x > 0.0;
    vec3 own = shifted(isLamplit ? albedo : byTheHour(albedo), NO_RAMP, 0.0, shift);
    float tone = clamp(floor(1.2 + 3.6 * dot(albedo, LUMA) + 0.5) + shift, LOWEST_TONE, HIGHEST_TONE);
    float row = traits.x == NO_RAMP ? NO_RAMP : local.firstRamp + traits.x;
    vec3 colour = traits.x == NO_RAMP ? min(own, 1.0) : rampColour(row, tone);
    vec3 emitted = glow * toLinear(modelTexel(glow_source).rgb);
    if (dot(emitted, vec3(1.0)) > 0.0) colour = fromLinear(min(toLinear(colour) + emitted, 1.0));
    writeFrame(colour, row, tone, world, normal, KIND_SOLID, traits.z, local);
}
