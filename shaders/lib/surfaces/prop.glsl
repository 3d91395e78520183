// The built-in solids, and the strands of leaves that hang from a willow.
#include "lib/clouds.glsl"
#include "lib/light.glsl"
#include "lib/shadow.glsl"
#include "lib/surfaces/lit.glsl"

struct PropTexel {
    vec3 world;
    vec3 normal;
    vec3 root;  // where the whole prop stands
    float ramp;
    float tone;
    vec2 strand;  // from -1 to 1 across a strand, and the distance along it
    float random;  // above 0 for a strand, and 0 for a solid
};

// From 0 to 1 along each leaf. They hang from the strand in pairs, a little out of step.
float alongLeaf(PropTexel texel) {
    return fract(texel.strand.y * 2.4 + texel.random * 9.0 + 0.5 * step(0.0, texel.strand.x));
}

bool isBetweenLeaves(PropTexel texel) {
    return texel.random > 0.0 && abs(texel.strand.x) > 0.25 + 0.75 * alongLeaf(texel);
}

LitSurface shadeProp(
    sampler2D noise, sampler2D ramps, sampler2D shadowMap,
    Clock clock, Sunlight sun, Clouds clouds, Local local, PropTexel texel
) {
    float ramp = texel.ramp, tone = texel.tone;
    bool isStrand = texel.random > 0.0;
    if (isStrand) {
        tone -= step(alongLeaf(texel), 0.2);
        local.outline *= 0.4;
    } else {
        vec3 offset = texel.world - texel.root;
        vec4 grain = roughNoise(noise, vec2(offset.x + offset.z + texel.root.x, offset.y * (ramp == RAMP_WOOD ? 0.2 : 0.7)) * 2.3);
        tone = floor(tone + 0.5 - step(grain.r, ramp == RAMP_ROCK || ramp == RAMP_WOOD ? 0.36 : 0.0));
        if (ramp == RAMP_ROCK && grain.g + 0.3 * texel.normal.y - 0.13 * offset.y > 0.55) {  // moss
            ramp = RAMP_GROUND;
            tone = 2.0;
        }
    }
    if (local.snow > 0.3 && texel.normal.y > 0.72) {
        ramp = RAMP_SNOW;
        tone = 4.0;
    }
    float sunlit = sunReaches(shadowMap, sun.shadowMatrix, texel.world + (isStrand ? sun.direction * 1.6 : texel.normal * 0.15));
    float cloud = step(0.5, cloudShadow(noise, clock, clouds, texel.root));
    float shift = lightShift(sun, texel.normal, isStrand ? mix(0.6, 1.0, sunlit) : sunlit, cloud);
    float brushed = floor(local.tone + 0.5);
    shift = floor((isStrand ? 0.6 * shift : shift) + local.tone + 0.5) - brushed;
    return onRamp(ramps, local, ramp, tone + brushed, shift, texel.world, texel.normal, isStrand ? KIND_BILLBOARD : KIND_SOLID, PROP_OBJECT);
}
