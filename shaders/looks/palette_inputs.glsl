// The palette of what no lamp reaches.
#include "inputs/grid.glsl"
#include "lib/looks/palette.glsl"
uniform sampler2D palette;
uniform sampler3D palette_candidates;
uniform float look_pixel_chroma_weight;

vec3 getOnPalette(vec3 colour, vec2 fragment, float dither) {
    return ditheredColour(palette, palette_candidates, look_pixel_chroma_weight, colour, getThreshold(fragment), dither);
}
