// What lies beyond the world's edge in an orthographic view: a strip of sky that is fixed to the display.
#include "lib/ramps.glsl"

// It is three flat tones with a blend between each pair, or if `isEven`, the fog's colour throughout.
vec3 backdropColour(sampler2D ramps, bool isEven, float row, float rows) {
    float height = 2.4 * row / rows;
    float tone = 4.0 - min(floor(height) + clamp(fract(height) * 1.4 - 0.2, 0.0, 1.0), 2.0);
    return rampColour(ramps, RAMP_SKY, isEven ? FOG_TONE : tone);
}
