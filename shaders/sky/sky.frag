// Fills what nothing else did.
#include "common/frame_output.glsl"
#include "inputs/clock.glsl"
#include "inputs/local.glsl"
#include "inputs/weather.glsl"
#include "lib/surfaces/sky.glsl"
uniform float sky_clouds;
uniform float scatter_far_woods;

void main() {
    vec3 direction = normalize(viewRay(getCamera(), getTexels(gl_FragCoord.xy)));
    Sky sky = Sky(sky_clouds, wind_velocity, fog_colour, scatter_far_woods, sky_fog);
    vec4 woods = farWoods(noise_lattice, ramp_table, sky, theme_snows.x, direction);
    vec3 colour = woods.a > 0.0 ? woods.rgb : skyColour(noise_lattice, ramp_table, getClock(), sky, direction);
    writeTexel(skyTexel(getFrameSettings(), look_pixel_dither * (1.0 - woods.a), colour));
}
