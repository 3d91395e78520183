#include "lib/edges.glsl"
uniform sampler2D frame_colour;
out vec4 out_colour;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    Surface here = surfaceAt(texel);
    out_colour = texelFetch(frame_colour, texel, 0);
    Edges edges = edgesAt(texel, here);
    vec4 ink = ownOutline(texel, edges, here);
    out_colour.rgb = mix(shifted(out_colour.rgb, here.ramp, here.tone, edgeShift(edges, here)), ink.rgb, ink.a);
}
