// Blurs the screened picture where it is soft, and gives its inks their colours.
#include "lib/looks/dots.glsl"
#include "lib/looks/screen.glsl"
#include "looks/print_inputs.glsl"
uniform sampler2D screened;  // an ink's number, and a sharpness
uniform float print_blur;
uniform float print_softening;
uniform float print_corner;
uniform float look_print_tint;
out vec4 out_colour;

void main() {
    ivec2 middle = ivec2(gl_FragCoord.xy + print_reach);
    vec2 here = texelFetch(screened, middle, 0).rg;
    float ink = blurredInk(screened, middle, here.r, blurSpread(print_blur, print_softening, here.g));
    out_colour = vec4(printColour(print_inks, look_print_tint, print_corner, print_frame.zw, inPrint(gl_FragCoord.xy), ink), 1.0);
}
