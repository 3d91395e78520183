// The colour of each texel that lamps or a glow reach, with its edges. Alpha is 0 for the rest.
#include "inputs/clock.glsl"
#include "inputs/exposure.glsl"
#include "inputs/fog.glsl"
#include "inputs/grid.glsl"
#include "inputs/hour.glsl"
#include "inputs/noise.glsl"
#include "inputs/ramps.glsl"
#include "inputs/water.glsl"
#include "lamps/halo_inputs.glsl"
#include "lib/lamps/halo.glsl"
#include "lib/lamps/lamp.glsl"
#include "lib/lamps/lamplit.glsl"
#include "lib/lamps/shadows.glsl"
#include "lib/noise.glsl"
#include "lib/pools.glsl"
#include "looks/edge_inputs.glsl"
uniform sampler2D lamp_table;
uniform sampler2D lamp_grid;
uniform vec4 lamp_grid_placing;
uniform sampler2D lamp_shadows;
uniform sampler2DArray lamplit_table;
uniform vec3 lamp_tints[int(MAX_TINTS)];
uniform int glow_tint_count;
uniform sampler2D glow_rows;
uniform float darkness;
out vec4 out_colour;

Lamplight withLamps(Lamplight light, Camera camera, Surface here, vec2 texels, vec3 world) {
    bool isCard = here.kind == KIND_BILLBOARD || here.kind == KIND_PARTICLE;
    vec3 normal = isCard ? vec3(0.0) : camera.right * here.normal.x + camera.up * here.normal.y - camera.forward * here.normal.z;
    int cell = lampCell(lamp_grid_placing, world.xz), count = int(texelFetch(lamp_grid, ivec2(0, cell), 0).r);
#ifdef IS_MIRRORED
    vec2 ripples = getRipples(texels);
    float gleam = here.kind == KIND_WATER && normal.y > 0.9 && ripples.y < 0.8 - 0.45 * water_ripples ? min(2.0 * water_reflection, 1.0) : 0.0;
    texels.x += 5.0 * ripples.x * water_ripples;
#endif
    for (int index = 1; index <= count; index++) {
        Lamp lamp = lampAt(lamp_table, getClock(), int(texelFetch(lamp_grid, ivec2(index, cell), 0).r));
        float energy = lampEnergy(lamp, world, normal, -camera.forward) * (here.kind == KIND_WATER ? 0.45 : 1.0);
#ifdef IS_MIRRORED
        vec3 image = vec3(lamp.position.x, 2.0 * world.y - lamp.position.y, lamp.position.z);
        energy += gleam * lampStreak(lamp, world, (texels - toTexels(camera, image)) / texelsPerMetreAt(camera, image));
#endif
#ifdef HAS_SHADOWS
        if (lamp.shadow >= 0.0 && energy > 0.0) energy *= lampReaches(lamp_shadows, lamp.shadow, lamp.position, world, normal);
#endif
        light = plusLight(light, energy, lamp.tint);
    }
    return light;
}

Lamplight withHalo(Lamplight light, ivec2 texel) {
    vec4 halo = haloAt(glow_rows, texel, getHaloRadius());
    vec3 hue = halo.rgb / max(dot(halo.rgb, LUMA), 1e-3);
    bool isSecond = glow_tint_count > 1 && distance(hue, lamp_tints[1]) < distance(hue, lamp_tints[0]);
    return plusLight(light, 0.8 * darkness * halo.a, float(isSecond));
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec4 unlit = texelFetch(frame_colour, texel, 0);
    Surface here = getSurface(texel);
    float shade = unpackedShade(unlit.a);
    out_colour = vec4(0.0);
    if (here.kind == KIND_SKY || shade >= GLOWS) return;

    Camera camera = getCamera();
    vec3 world = fromTexels(camera, getTexels(gl_FragCoord.xy), here.depth);
    Lamplight light = Lamplight(0.0, 0.0, 0.0);
#ifdef HAS_HALO
    light = withHalo(light, texel);
#endif
#ifdef HAS_LAMPS
    light = withLamps(light, camera, here, getTexels(gl_FragCoord.xy), world);
#endif
    float energy = light.energy * (1.0 - fogAt(camera, getFog(), world));
    float grain = valueNoise(noise_lattice, (world.xz + 0.7 * world.y) * 1.7).g;
    float level = lampLevel(energy, mix(grain, getThreshold(gl_FragCoord.xy), 0.6 * min(here.dither, 1.0)));
    if (level == 0.0) return;

    float lifted = shadeLifted(here, shade, level);
#ifdef IS_GREY
    vec3 own = shiftedWithoutRamp(unlit.rgb / scene_exposure, 0.5 * lifted);
    out_colour = vec4(own * (scene_exposure + poolExposure(dot(own, LUMA), level / LAMP_LEVELS, 0.6 * day_share)), 1.0);
#else
    Edges edges = getEdges(texel, here);
    float shift = edgeShift(getEdgeSettings(), edges, here) + lifted;
    vec3 colour = here.ramp == NO_RAMP
        ? lamplitWithoutRamp(getHourGrade(), darkness, shiftedWithoutRamp(unlit.rgb, shift), lamp_tints[int(light.tint)], level)
        : unlit.rgb - rampColour(ramp_table, here.ramp, here.tone) + lamplitOnRamp(lamplit_table, here.ramp, here.tone + shift, light.tint, level);
    out_colour = vec4(colour, 1.0 - ownOutline(frame_depth, outline_colours, texel, edges, here).a);
#endif
}
