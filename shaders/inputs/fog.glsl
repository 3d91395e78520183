#include "lib/fog.glsl"
uniform float sky_fog;
uniform vec3 fog_colour;
uniform vec2 fog_depths;
uniform float world_reach;
uniform bool has_horizon;

Fog getFog() {
    return Fog(sky_fog, fog_colour, fog_depths, world_reach, has_horizon);
}
