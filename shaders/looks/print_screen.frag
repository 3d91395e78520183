// Screens every pixel, and a margin that the blur will borrow from.
#include "lib/looks/dots.glsl"
#include "lib/looks/screen.glsl"
#include "looks/print_inputs.glsl"
uniform sampler2D print_tones;
uniform sampler2D print_screen;
uniform float print_grain_amount;
uniform float print_vignette;
out vec4 out_colour;

void main() {
    vec2 pixel = gl_FragCoord.xy - print_reach, shown = getGreyAndSharpness(pixel), place = inPrint(pixel);
    float tone = printTone(print_tones, print_grain_amount, print_vignette, print_frame.zw, place, shown.r);
    out_colour = vec4(screenedInk(print_inks, tone, screenThreshold(print_screen, place)) / 255.0, shown.g, 0.0, 1.0);
}
