#include "common/sparse.glsl"
#include "inputs/camera.glsl"
#include "inputs/clock.glsl"
#include "inputs/fog.glsl"
#include "inputs/exposure.glsl"
#include "inputs/frame.glsl"
#include "inputs/ramps.glsl"
#include "inputs/water.glsl"
#include "inputs/weather.glsl"
#include "lib/ramps.glsl"
#include "lib/weather/reflection.glsl"
uniform ivec2 reflection_reach;  // in rows, for open water and for puddles
layout(location = 0) out vec4 out_colour;
layout(location = 1) out vec4 out_strengths;
layout(location = 2) out vec4 out_mirrored;  // for lamps: the way to what it mirrors, how clear that is, and whether it glows

const vec3 UNDER_WATER = vec3(0.78, 0.84, 0.92);

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    Surface here = getSurface(texel);
    Camera camera = getCamera();
    out_colour = texelFetch(frame_colour, texel, 0);
    out_strengths = texelFetch(frame_strengths, texel, 0);
    out_mirrored = vec4(0.0);
    bool isPuddle = texelFetch(frame_depth, texel, 0).y != WATER_OBJECT, isFoam = !isPuddle && mod(here.ramp, RAMP_COUNT) == RAMP_SNOW;
    if (!goesOn(here.kind == KIND_WATER && !isFoam && worldNormal(camera, here.normal).y >= 0.9)) return;

    if (!isHaloed(unpackedShade(out_colour.a))) out_strengths.x = 0.0;  // ripples take the place of dither
    vec2 texels = getTexels(gl_FragCoord.xy), ripples = getRipples(texels);
    vec3 world = fromTexels(camera, texels, here.depth);
    ivec2 from = texel + ivec2(clamp(floor(ripples.x * water_ripples * (isPuddle ? 1.5 : 3.4) + 0.5), -RIPPLE_REACH, RIPPLE_REACH), 0);
    int reach = isPuddle ? reflection_reach.y : reflection_reach.x;
    int rows = mirroredRows(frame_surface, frame_depth, camera, from, texels, world.y, reach);
    float far = float(rows) / float(reach), clear = water_reflection * (1.0 - fogAt(camera, getFog(), world));
    // Gaps widen with height, so that a reflection ends in broken lines.
    bool isGap = ripples.y > 0.86 - 0.3 * water_ripples - 0.1 * far - 0.5 * smoothstep(0.7, 1.0, far);
    if (rows == 0 || isGap) {
        float cloud = driftingNoise(noise_lattice, getClock(), (texels + vec2(4.0 * ripples.x, 0.0)) / camera.texelsPerMetre / vec2(16.0, 5.0), wind_velocity / 40.0).a;
        if (!isPuddle && cloud + 0.25 * (ripples.y - 0.5) < 0.6) return;
        // Open water climbs its own ramp: on a small palette, a mix with the sky would come out grey.
        vec3 lighter = shifted(ramp_table, out_colour.rgb, is_grey ? NO_RAMP : here.ramp, here.tone, 0.5 * step(0.2, clear));
        out_colour.rgb = isPuddle ? mix(out_colour.rgb, fog_colour * scene_exposure, 0.5 * clear) : lighter;
    } else {
        vec4 mirrored = attachmentAt(frame_colour, from + ivec2(0, rows));
        bool glows = unpackedShade(mirrored.a) >= GLOWS;
        float share = glows ? min(1.7 * clear, 1.0) : clear;
        vec3 dimming = glows ? vec3(0.95) : UNDER_WATER;
        out_mirrored = vec4(vec2(from.x - texel.x + int(RIPPLE_REACH), rows) / 255.0, 0.85 * min(1.25 * share, 1.0), float(glows));
        out_colour.rgb = mix(out_colour.rgb, mirrored.rgb * dimming, share);
    }
}
