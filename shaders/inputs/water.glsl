#include "inputs/clock.glsl"
#include "inputs/noise.glsl"
#include "lib/weather/reflection.glsl"
uniform float water_speed;
uniform float water_seconds;
uniform float water_ripples;
uniform float water_reflection;

vec2 getRipples(vec2 texels) {
    return ripplesAt(noise_lattice, Clock(water_seconds, time_loop), water_speed, texels);
}
