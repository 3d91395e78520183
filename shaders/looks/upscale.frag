// Whole pixels to a texel, shifted by what the camera's snap left over.
#include "inputs/switches.glsl"
#include "looks/layer_inputs.glsl"
uniform sampler2D backdrop;
out vec4 out_colour;

void main() {
    vec3 colour = upscaledScene(post_processed, backdrop, getUpscale(), gl_FragCoord.xy);
#ifndef BARE
    colour = underOverlays(overlays, getUpscale(), has_palette, gl_FragCoord.xy, colour);
#endif
    out_colour = vec4(colour, 1.0);
}
