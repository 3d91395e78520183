// What the passes for lamps and for halos share.
#include "inputs/camera.glsl"
#include "inputs/exposure.glsl"
#include "inputs/fog.glsl"
#include "inputs/frame.glsl"
#include "inputs/grid.glsl"
#include "inputs/hour.glsl"
#include "inputs/noise.glsl"
#include "inputs/ramps.glsl"
#include "lib/lamps/lamplit.glsl"
#include "lib/noise.glsl"
#include "lib/pools.glsl"
uniform sampler2DArray lamplit_table;
uniform vec3 lamp_tints[int(MAX_TINTS)];
uniform float darkness;

// How the edges of bands of light are frayed at a texel.
float getRaggedness(Surface here, vec3 world, vec2 fragment) {
    float grain = valueNoise(noise_lattice, (world.xz + 0.7 * world.y) * 1.7).g;
    return mix(grain, getThreshold(fragment), 0.6 * min(here.dither, 1.0));
}

// `unlit` is the frame's, and `shift` is what edges add to its tone.
vec3 getLitColour(Surface here, vec4 unlit, float shift, float tint, float level) {
    float shade = unpackedShade(unlit.a), lifted = shadeLifted(here, max(shade - HALOED * float(isHaloed(shade)), 0.0), level);
#ifdef IS_GREY
    vec3 own = shiftedWithoutRamp(unlit.rgb / scene_exposure, 0.3 * lifted);
    return own * (scene_exposure + poolExposure(dot(own, LUMA), 0.6 * level / LAMP_LEVELS, 0.6 * day_share));
#else
    if (here.ramp == NO_RAMP) {
        vec3 colour = shiftedWithoutRamp(unlit.rgb, shift + lifted);
        float ramps = float(textureSize(ramp_table, 0).y);
        // A later tint is a little darker, as in the tables.
        if (float(textureSize(lamplit_table, 0).y) == ramps) return lamplitWithoutRamp(getHourGrade(), darkness, colour, lamp_tints[int(tint)], level) * (1.0 - 0.01 * tint);
        float taken = shade - HALOED * float(isHaloed(shade));
        vec2 place = placeAmongHues(exactlyUngraded(getHourGrade(), shiftedWithoutRamp(unlit.rgb, taken)));
        return lamplitOnRamp(lamplit_table, ramps + place.x, settled(place.y + (shift + lifted - taken) * HUE_COLUMNS_PER_TONE / COLUMNS_PER_TONE), tint, level);
    }
    vec3 own = rampColour(ramp_table, here.ramp, here.tone);
    float tone = here.tone + shift + lifted;
    if (!has_palette) return unlit.rgb - own + lamplitOnRamp(lamplit_table, here.ramp, tone, tint, level);
    // What haze has added counts as tones, so that the result is an entry that no later lamp can change.
    if (!isHaloed(shade)) tone += log((dot(unlit.rgb, LUMA) + 0.02) / (dot(own, LUMA) + 0.02)) / log(TONE_RATIO.g);
    return lamplitOnRamp(lamplit_table, here.ramp, settled(tone), tint, level);
#endif
}
