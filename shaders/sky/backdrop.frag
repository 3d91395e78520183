#include "inputs/ramps.glsl"
#include "lib/surfaces/backdrop.glsl"
uniform float backdrop_rows;
uniform bool backdrop_is_even;
out vec4 out_colour;

void main() {
    out_colour = vec4(backdropColour(ramp_table, backdrop_is_even, gl_FragCoord.y, backdrop_rows), 1.0);
}
