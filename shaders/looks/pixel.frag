#include "inputs/outlines.glsl"
#include "inputs/ramps.glsl"
#include "looks/edge_inputs.glsl"
#include "looks/lamplit_inputs.glsl"
#include "looks/palette_inputs.glsl"
uniform sampler2D lamplit_palette;
uniform sampler3D lamplit_candidates;
out vec4 out_colour;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    Surface here = getSurface(texel);
    vec4 lit = texelFetch(frame_colour, texel, 0);
    Edges edges = getEdges(texel, here);
    float shift = edgeShift(getEdgeSettings(), edges, here);
    vec4 ink = ownOutline(frame_depth, outline_colours, texel, edges, here);
    float strength = ditherOffEdges(here.dither, shift);
    out_colour = vec4(getOnPalette(edgedColour(ramp_table, here, lit.rgb, shift, ink), gl_FragCoord.xy, strength), lit.a);
#ifdef IS_LAMPLIT
    vec4 lamplit = texelFetch(frame_lamplit, texel, 0);
    if (lamplit.a > 0.5 && ink.a < 0.5) {
        vec3 colour = ditheredColour(lamplit_palette, lamplit_candidates, look_pixel_chroma_weight, lamplit.rgb, getThreshold(gl_FragCoord.xy), strength);
        out_colour.rgb = brighterOf(out_colour.rgb, colour);
    }
#endif
}
