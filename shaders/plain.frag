#include "lib/edges.glsl"
uniform sampler2D frame_colour;
out vec4 out_colour;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    Surface here = surfaceAt(texel);
    out_colour = texelFetch(frame_colour, texel, 0);
    out_colour.rgb = shifted(out_colour.rgb, here.ramp, here.tone, edgeShift(edgesAt(texel, here), here));
}
