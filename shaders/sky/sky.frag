// Fills what nothing else did.
#include "common/frame_output.glsl"
#include "inputs/clock.glsl"
#include "inputs/local.glsl"
#include "inputs/weather.glsl"
#include "lib/surfaces/sky.glsl"
uniform float sky_clouds;

void main() {
    vec3 direction = normalize(viewRay(getCamera(), getTexels(gl_FragCoord.xy)));
    vec3 colour = skyColour(noise_lattice, ramp_table, getClock(), Sky(sky_clouds, wind_velocity, fog_colour), direction);
    writeTexel(skyTexel(getFrameSettings(), look_pixel_dither, colour));
}
