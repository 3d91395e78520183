// The colour of each texel that lamps reach, with its edges. Alpha is 0 for the rest.
#include "common/sparse.glsl"
#include "inputs/clock.glsl"
#include "inputs/water.glsl"
#include "lamps/light_inputs.glsl"
#include "lib/lamps/lamp.glsl"
#include "lib/lamps/shadows.glsl"
#include "looks/edge_inputs.glsl"
uniform sampler2D lamp_table;
uniform sampler2D lamp_grid;
uniform vec4 lamp_grid_placing;
uniform sampler2D lamp_shadows;
uniform sampler2D actor_cubes;
uniform sampler2D actor_cube_places;
out vec4 out_colour;

Lamplight getLamplight(Camera camera, Surface here, vec2 texels, vec3 world) {
    Lamplight light = Lamplight(0.0, vec2(0.0, -1.0), vec2(0.0, -1.0));
    bool isCard = here.kind == KIND_BILLBOARD || here.kind == KIND_PARTICLE;
    vec3 normal = isCard ? vec3(0.0) : worldNormal(camera, here.normal);
    int cell = lampCell(lamp_grid_placing, world.xz), count = int(texelFetch(lamp_grid, ivec2(0, cell), 0).r);
#ifdef IS_MIRRORED
    vec2 ripples = getRipples(texels);
    float gleam = here.kind == KIND_WATER && normal.y > 0.9 && ripples.y < 0.8 - 0.45 * water_ripples ? min(2.0 * water_reflection, 1.0) : 0.0;
    texels.x += 5.0 * ripples.x * water_ripples;
#endif
    float diffuse = attachmentAt(frame_depth, ivec2(gl_FragCoord.xy)).y == WATER_OBJECT ? 0.2 : here.kind == KIND_WATER ? 0.7 : 1.0;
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

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec4 unlit = texelFetch(frame_colour, texel, 0);
    Surface here = getSurface(texel);
    out_colour = vec4(0.0);
    Camera camera = getCamera();
    vec2 texels = getTexels(gl_FragCoord.xy);
    vec3 world = fromTexels(camera, texels, here.depth);
    bool isNearLamps = texelFetch(lamp_grid, ivec2(0, lampCell(lamp_grid_placing, world.xz)), 0).r > 0.0;
    if (!goesOn(isNearLamps && here.kind != KIND_SKY && unpackedShade(unlit.a) < GLOWS)) return;

    Lamplight light = getLamplight(camera, here, texels, world);
    float clear = 1.0 - fogAt(camera, getFog(), world), ragged = getRaggedness(here, world, gl_FragCoord.xy);
    if (light.second.x > light.first.x * min(0.6 + 0.8 * ragged, 1.0)) light = Lamplight(light.energy, light.second, light.first);
    float level = lampLevel(light.energy * clear, ragged), weaker = lampLevel(min(2.0 * light.second.x, light.energy) * clear, ragged);
    if (level == 0.0) return;
    if (isHaloed(unpackedShade(unlit.a))) {  // it stays brighter than the pool round it, and keeps a tint that is unlike the pool's
        float code = floor(here.dither * 255.0 + 0.5);
        if (distance(lamp_tints[int(mod(code, 2.0))], lamp_tints[int(light.first.y)]) > 0.8) light.first.y = mod(code, 2.0);
        level = min(level + floor(code / 2.0), LAMP_LEVELS);
        weaker = 0.0;
    }

    Edges edges = getEdges(texel, here);
    float shift = edgeShift(getEdgeSettings(), edges, here);
    vec3 colour = getLitColour(here, unlit, shift, light.first.y, level);
    // A tint that takes a texel from another must not darken it, so it climbs its ramp until it is as bright.
    vec3 other = weaker > 0.0 ? getLitColour(here, unlit, shift, light.second.y, weaker) : colour;
    for (float rise = 0.5; dot(other - colour, LUMA) > 0.0; rise += 0.5) {
        colour = rise > 2.0 ? other : getLitColour(here, unlit, shift + rise, light.first.y, level);
    }
    out_colour = vec4(colour, 1.0 - ownOutline(frame_depth, outline_colours, texel, edges, here).a);
}
