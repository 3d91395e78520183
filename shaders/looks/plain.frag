#include "inputs/outlines.glsl"
#include "inputs/ramps.glsl"
#include "looks/edge_inputs.glsl"
#include "looks/lamplit_inputs.glsl"
out vec4 out_colour;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    Surface here = getSurface(texel);
    vec4 lit = texelFetch(frame_colour, texel, 0);
    Edges edges = getEdges(texel, here);
    vec4 ink = ownOutline(frame_depth, outline_colours, texel, edges, here);
    vec3 colour = edgedColour(ramp_table, here, lit.rgb, edgeShift(getEdgeSettings(), edges, here), ink);
    out_colour = vec4(ink.a < 0.5 ? withLamplight(colour, texel) : colour, lit.a);
}
