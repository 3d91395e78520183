#include "inputs/grid.glsl"
#include "inputs/ramps.glsl"
#include "lib/looks/palette.glsl"
#include "looks/edge_inputs.glsl"
#include "looks/lamplit_inputs.glsl"
uniform sampler2D palette;
uniform sampler3D palette_candidates;
uniform sampler2D lamplit_palette;
uniform sampler3D lamplit_candidates;
uniform float look_pixel_chroma_weight;
out vec4 out_colour;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    Surface here = getSurface(texel);
    vec4 lit = texelFetch(frame_colour, texel, 0);
    Edges edges = getEdges(texel, here);
    float shift = edgeShift(getEdgeSettings(), edges, here);
    vec3 colour = edgedColour(ramp_table, here, lit.rgb, shift, ownOutline(frame_depth, outline_colours, texel, edges, here));
    float threshold = getThreshold(gl_FragCoord.xy), strength = ditherOffEdges(here.dither, shift);
    out_colour = vec4(ditheredColour(palette, palette_candidates, look_pixel_chroma_weight, colour, threshold, strength), lit.a);
#ifdef IS_LAMPLIT
    vec4 lamplit = texelFetch(frame_lamplit, texel, 0);
    if (lamplit.a > 0.5) {
        colour = ditheredColour(lamplit_palette, lamplit_candidates, look_pixel_chroma_weight, lamplit.rgb, threshold, strength);
        out_colour.rgb = brighterOf(out_colour.rgb, colour);
    }
#endif
}
