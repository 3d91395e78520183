// What lies beyond the world's edge: a strip of sky that is fixed to the display.
#include "lib/ramps.glsl"
uniform float backdrop_rows;
uniform bool backdrop_is_even;
out vec4 out_colour;

void main() {
    float height = 2.4 * gl_FragCoord.y / backdrop_rows;
    float tone = 4.0 - min(floor(height) + clamp(fract(height) * 1.4 - 0.2, 0.0, 1.0), 2.0);
    out_colour = vec4(rampColour(RAMP_SKY, backdrop_is_even ? FOG_TONE : tone), 1.0);
}
