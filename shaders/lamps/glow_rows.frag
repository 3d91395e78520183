#include "inputs/frame.glsl"
#include "lamps/halo_inputs.glsl"
#include "lib/lamps/halo.glsl"
out vec4 out_nearest;

void main() {
    out_nearest = glowInRow(frame_colour, ivec2(gl_FragCoord.xy), getHaloRadius());
}
