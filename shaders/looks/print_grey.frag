// The scene as grey, and how sharply each texel prints.
#include "looks/edge_inputs.glsl"
#include "looks/lamplit_inputs.glsl"
out vec4 out_colour;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    Surface here = getSurface(texel);
    vec4 lit = texelFetch(frame_colour, texel, 0);
    out_colour = vec4(edgedGrey(getEdgeSettings(), getEdges(texel, here), here, withLamplight(lit.rgb, texel)), here.focus, 0.0, lit.a);
}
