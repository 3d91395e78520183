// The colour of each texel that lamps reach, with its edges. Alpha is 0 for the rest.
#include "common/sparse.glsl"
#include "inputs/clock.glsl"
#include "inputs/water.glsl"
#include "lamps/light_inputs.glsl"
#include "lib/lamps/lamp.glsl"
#include "lib/lamps/shadows.glsl"
#include "looks/edge_inputs.glsl"
#include "looks/palette_inputs.glsl"
uniform sampler2D frame_mirrored;
uniform sampler2D lamp_table;
uniform sampler2D lamp_grid;
uniform vec4 lamp_grid_placing;
uniform ivec2 lamp_tint_range;
uniform sampler2D lamp_shadows;
uniform sampler2D actor_cubes;
uniform sampler2D actor_cube_places;
out vec4 out_colour;

const float MIRRORED_TONES = 4.0;  // how much darker the faintest reflection is

Lamplight getLamplight(Camera camera, Surface here, ivec2 texel, vec2 texels, vec3 world) {
    Lamplight light = Lamplight(vec4(0.0), vec4(0.0));
    bool isCard = here.kind == KIND_BILLBOARD || here.kind == KIND_PARTICLE;
    vec3 normal = isCard ? vec3(0.0) : worldNormal(camera, here.normal);
    int cell = lampCell(lamp_grid_placing, world.xz), count = int(texelFetch(lamp_grid, ivec2(0, cell), 0).r);
#ifdef IS_MIRRORED
    vec2 ripples = getRipples(texels);
    float gleam = here.kind == KIND_WATER && normal.y > 0.9 && ripples.y < 0.8 - 0.45 * water_ripples ? min(2.0 * water_reflection, 1.0) : 0.0;
    texels.x += 5.0 * ripples.x * water_ripples;
#endif
    float diffuse = attachmentAt(frame_depth, texel).y == WATER_OBJECT ? 0.2 : here.kind == KIND_WATER ? 0.7 : 1.0;
    for (int index = 1; index <= count; index++) {
        int number = int(texelFetch(lamp_grid, ivec2(index, cell), 0).r);
        Lamp lamp = lampAt(lamp_table, getClock(), number);
        float energy = lampEnergy(lamp, world, normal, -camera.forward) * diffuse;
#ifdef IS_MIRRORED
        vec3 image = vec3(lamp.position.x, 2.0 * world.y - lamp.position.y, lamp.position.z);
        energy += gleam * lampStreak(lamp, world, (texels - toTexels(camera, image)) / texelsPerMetreAt(camera, image));
#endif
#ifdef HAS_SHADOWS
        if (lamp.shadow >= 0.0 && energy > 0.0) energy *= lampReaches(lamp_shadows, lamp.shadow, lamp.position, world, normal);
#endif
#ifdef HAS_ACTORS
        float place = texelFetch(actor_cube_places, ivec2(number, 0), 0).r;
        if (place >= 0.0 && energy > 0.0) energy *= lampReaches(actor_cubes, place, lamp.position, world, normal);
#endif
        light = plusLight(light, energy, lamp.tint);
    }
    return light;
}

// The one that makes it brightest, of the tints that reach `source`. By any other rule, a further lamp could tip it to
// a darker colour. A fourth part is a luma. Water shows `share` of what it mirrors.
vec4 getBrightest(vec4 best, vec3 unlamped, ivec2 source, float shift, float share) {
    Camera camera = getCamera();
    Surface there = getSurface(source);
    vec4 unlit = attachmentAt(frame_colour, source);
    vec2 fragment = vec2(source) + 0.5, texels = getTexels(fragment);
    vec3 world = fromTexels(camera, texels, there.depth);
    Lamplight light = getLamplight(camera, there, source, texels, world);
    float clear = 1.0 - fogAt(camera, getFog(), world), ragged = getRaggedness(there, world, fragment);
#ifdef IS_MIRRORED
    if (there.kind == KIND_WATER) ragged = min(1.6 * getRipples(texels).y, 1.5);  // pools on water end in broken lines
#endif
    // A haloed texel stays brighter than the pool round it, and keeps a tint that is unlike the pool's.
    float halo = isHaloed(unpackedShade(unlit.a)) ? floor(there.dither * 255.0 + 0.5) : 0.0, haloTint = mod(halo, 2.0);
    for (int index = lamp_tint_range.x; index < lamp_tint_range.y; index++) {
        float reached = lampLevel(energyOfTint(light, float(index)) * clear, ragged);
        float tint = halo > 0.0 && distance(lamp_tints[int(haloTint)], lamp_tints[index]) > 0.8 ? haloTint : float(index);
#ifdef HAS_PALETTE
        if (reached == 0.0) continue;
        vec3 colour = getLitColour(there, unlit, shift - settled(MIRRORED_TONES * (1.0 - share)), tint, min(reached + floor(halo / 2.0), LAMP_LEVELS));
        best = withCandidate(best, unlamped, colour);
#else
        for (float level = 1.0; level <= reached; level++) {  // with no palette's tables, a higher level may clip
            best = withCandidate(best, unlamped, mix(unlamped, getLitColour(there, unlit, shift, tint, min(level + floor(halo / 2.0), LAMP_LEVELS)), share));
        }
#endif
    }
    return best;
}

bool isNearLamps(ivec2 texel) {
    vec3 world = fromTexels(getCamera(), getTexels(vec2(texel) + 0.5), depthAt(frame_depth, texel));
    return texelFetch(lamp_grid, ivec2(0, lampCell(lamp_grid_placing, world.xz)), 0).r > 0.0;
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy), mirrored = texel;
    vec4 unlit = texelFetch(frame_colour, texel, 0);
    Surface here = getSurface(texel);
    out_colour = vec4(0.0);
    float share = 0.0;
#ifdef IS_MIRRORED
    vec4 image = texelFetch(frame_mirrored, texel, 0);
    mirrored += ivec2(floor(image.xy * 255.0 + 0.5)) - ivec2(RIPPLE_REACH, 0);
    if (image.z > 0.0 && isNearLamps(mirrored)) share = image.z;
    if (image.w > 0.5) unlit.a = packedShade(GLOWS);
#endif
    if (!goesOn((isNearLamps(texel) || share > 0.0) && here.kind != KIND_SKY && unpackedShade(unlit.a) < GLOWS)) return;

    float shift = edgeShift(getEdgeSettings(), getEdges(texel, here), here);
#ifdef IS_GREY
    vec3 unlamped = unlit.rgb;
#else
    vec3 unlamped = edgedColour(ramp_table, here, unlit.rgb, shift, vec4(0.0));
#endif
#ifdef HAS_PALETTE
    unlamped = getOnPalette(unlamped, gl_FragCoord.xy, ditherOffEdges(here.dither, shift));
#endif
    vec4 best = vec4(0.0);
    for (int turn = 0; turn < (share > 0.0 ? 2 : 1); turn++) {
        best = getBrightest(best, unlamped, turn == 0 ? texel : mirrored, turn == 0 ? shift : 0.0, turn == 0 ? 1.0 : share);
    }
    out_colour = vec4(best.rgb, float(best.a > 0.0));
}
