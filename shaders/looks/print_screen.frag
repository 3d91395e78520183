// Screens every pixel, and a margin that the blur will borrow from.
#include "looks/print_layers.glsl"
#include "lib/screen.glsl"
uniform float print_reach;
out vec4 out_colour;

void main() {
    vec2 pixel = gl_FragCoord.xy - print_reach, shown = greyAndSharpness(pixel);
    out_colour = vec4(inkAt(pixel + region_offset, shown.r) / 255.0, shown.g, 0.0, 1.0);
}
