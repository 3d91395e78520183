// What more than one of the print's passes reads.
#include "looks/layer_inputs.glsl"
uniform sampler2D print_inks;
uniform vec4 print_frame;  // its lower left and its size, in pixels
uniform float print_reach;  // pixels of margin that are screened for the blur to borrow from
uniform float print_sky;

// From a pixel of the region being drawn, to its place in the print.
vec2 inPrint(vec2 pixel) {
    return pixel + region_offset - print_frame.xy;
}

vec2 getGreyAndSharpness(vec2 pixel) {
    return greyAndSharpness(post_processed, overlays, getUpscale(), print_sky, pixel);
}
