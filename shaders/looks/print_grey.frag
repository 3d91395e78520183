// The scene as grey, and how sharply each texel prints.
#include "lib/edges.glsl"
uniform sampler2D frame_colour;
out vec4 out_colour;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    Surface here = surfaceAt(texel);
    vec4 lit = texelFetch(frame_colour, texel, 0);
    Edges edges = edgesAt(texel, here);
    float grey = dot(lit.rgb, LUMA) * (1.0 - 0.6 * edges.outline * here.outline + 0.3 * edges.rim * look_edges_highlight);
    out_colour = vec4(grey, attachmentAt(frame_strengths, texel).z, 0.0, lit.a);
}
