// How much of a lamp's light reaches a place. world/scene/lamps.py makes the table of lamps and their grid.
#include "lib/clock.glsl"

struct Lamp {
    vec3 position;
    float reach;
    vec3 aim;
    float cone;  // the cosine of half its width
    float strength;  // just now
    float tint;
    float shadow;  // its place among the shadow maps, or -1
};

const float FLICKER_RATE = 8.0;  // steps a second

Lamp lampAt(sampler2D lamps, Clock clock, int index) {
    vec4 place = texelFetch(lamps, ivec2(0, index), 0), beam = texelFetch(lamps, ivec2(1, index), 0), rest = texelFetch(lamps, ivec2(2, index), 0);
    Clock posed = stepped(clock, FLICKER_RATE, 0.0);
    float flicker = 0.6 * oscillation(posed, 1.3, rest.z) + 0.4 * oscillation(posed, 3.1, 7.0 * rest.z);
    float shadow = floor(rest.w / TINT_CODES);
    return Lamp(place.xyz, place.w, beam.xyz, beam.w, rest.x * (1.0 + 0.3 * rest.y * flicker), rest.w - shadow * TINT_CODES, shadow - 1.0);
}

// The row of the grid that lists the lamps near a place.
int lampCell(vec4 placing, vec2 ground) {
    ivec2 cell = ivec2(clamp(ground * placing.xy + placing.zw, 0.0, LAMP_GRID - 0.5));
    return cell.x + cell.y * int(LAMP_GRID);
}

// 1 is full lamplight. `normal` is all 0 for a card, which is lit from any side but most from `toEye`.
float lampEnergy(Lamp lamp, vec3 world, vec3 normal, vec3 toEye) {
    vec3 offset = lamp.position - world;
    float away = length(offset), near = max(1.0 - away / lamp.reach, 0.0);
    vec3 toLamp = offset / max(away, 1e-4);
    float slant = dot(normal, toLamp), soft = 0.6 * (1.0 - max(lamp.cone, 0.0)) + 0.002;
    // Floors and walls make the most of grazing light: by Lambert's law, a fire or a sconce would leave its own dark.
    float grazing = mix(mix(0.62, 0.3, smoothstep(0.25, 0.5, normal.y)), 0.72, smoothstep(0.8, 0.95, normal.y));
    float facing = normal == vec3(0.0) ? 0.8 + 0.25 * dot(toEye, toLamp) : smoothstep(-0.1, 0.02, slant) * mix(grazing, 1.12, slant);
    facing = max(facing, 0.6 * (1.0 - smoothstep(0.6, 1.2, away)));  // or a lamp within its carrier would leave that dark
    return 1.35 * lamp.strength * near * (0.6 + 0.4 * near) * facing * smoothstep(lamp.cone, lamp.cone + soft, -dot(toLamp, lamp.aim));
}

// A lamp's mirror image, which ripples draw out into a column. `offset` is from that image, in metres across the view.
float lampStreak(Lamp lamp, vec3 world, vec2 offset) {
    float span = 1.3 + 0.35 * max(lamp.position.y - world.y, 0.0), along = abs(offset.y) / span;
    float within = 1.0 - smoothstep(0.7, 1.0, distance(lamp.position, world) / lamp.reach);
    float inBeam = smoothstep(lamp.cone, lamp.cone + 0.05, dot(normalize(world - lamp.position), lamp.aim));
    return 1.3 * min(lamp.strength, 1.2) * within * inBeam * max(1.0 - along * along - abs(offset.x) / 0.6, 0.0) * step(world.y, lamp.position.y);
}
