#include "common/frame_output.glsl"
#include "lib/clouds.glsl"
#include "lib/light.glsl"
#include "lib/shadow.glsl"
uniform bool is_isolated;

in vec3 surface_point;
in vec3 surface_normal;
in vec2 strand;
flat in vec4 material;
flat in vec3 foot;

void main() {
    vec3 world = surface_point, normal = normalize(surface_normal);
    if (is_isolated && world.y < foot.y) discard;  // its footing, which the ground would hide
    Local local = localSettings(foot.xz, 0.5, 0.0);
    float ramp = material.x, tone = material.y;
    bool isStrand = material.z > 0.0;
    if (isStrand) {
        // Leaves hang from the strand in pairs, a little out of step.
        float leaf = fract(strand.y * 2.4 + material.z * 9.0 + 0.5 * step(0.0, strand.x));
        if (abs(strand.x) > 0.25 + 0.75 * leaf) discard;
        tone -= step(leaf, 0.2);
    } else {
        vec3 offset = world - foot;
        vec4 grain = roughNoise(vec2(offset.x + offset.z + foot.x, offset.y * (ramp == RAMP_WOOD ? 0.2 : 0.7)) * 2.3);
        tone = floor(tone + 0.5 - step(grain.r, ramp == RAMP_ROCK || ramp == RAMP_WOOD ? 0.36 : 0.0));
        if (ramp == RAMP_ROCK && grain.g + 0.3 * normal.y - 0.13 * offset.y > 0.55) {
            ramp = RAMP_GROUND;
            tone = 2.0;
        }
    }
    if (local.snow > 0.3 && normal.y > 0.72) {
        ramp = RAMP_SNOW;
        tone = 4.0;
    }
    float sunlit = sunReaches(world + (isStrand ? sun_direction * 1.6 : normal * 0.15));
    float shift = lightShift(normal, isStrand ? mix(0.6, 1.0, sunlit) : sunlit, step(0.5, cloudShadow(foot)));
    tone += floor((isStrand ? 0.6 * shift : shift) + local.tone + 0.5);
    if (isStrand) local.outline *= 0.4;
    writeTone(ramp, tone, world, normal, isStrand ? KIND_BILLBOARD : KIND_SOLID, PROP_OBJECT, local);
}
