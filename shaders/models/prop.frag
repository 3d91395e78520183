#include "common/frame_output.glsl"
#include "inputs/clock.glsl"
#include "inputs/local.glsl"
#include "inputs/sunlight.glsl"
#include "inputs/weather.glsl"
#include "lib/surfaces/prop.glsl"
uniform bool is_isolated;
in vec3 surface_point;
in vec3 surface_normal;
in vec2 strand;
flat in vec3 traits;
flat in vec3 foot;

void main() {
    PropTexel texel = PropTexel(surface_point, normalize(surface_normal), foot, traits.x, traits.y, strand, traits.z);
    if (is_isolated && surface_point.y < foot.y) discard;  // its foundation, which the ground would hide
    if (isBetweenLeaves(texel)) discard;
    writeSurface(shadeProp(noise_lattice, ramp_table, shadow_map, getClock(), getSunlight(), getClouds(), getLocalOfSolid(foot), texel));
}
