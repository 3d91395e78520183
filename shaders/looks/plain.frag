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
    out_colour = vec4(withLamplight(edgedColour(ramp_table, here, lit.rgb, edgeShift(getEdgeSettings(), edges, here), ink), texel), lit.a);
}
