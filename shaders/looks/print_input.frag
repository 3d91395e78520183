// What the screen is given, pixel by pixel: for matching, which tries many tones on one scene.
#include "looks/print_inputs.glsl"
out vec4 out_colour;

void main() {
    out_colour = vec4(getGreyAndSharpness(gl_FragCoord.xy), 0.0, 1.0);
}
