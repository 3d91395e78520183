#include "lib/edges.glsl"
#include "lib/grid.glsl"
#include "lib/palette.glsl"
uniform sampler2D frame_colour;
out vec4 out_colour;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    Surface here = surfaceAt(texel);
    vec4 lit = texelFetch(frame_colour, texel, 0);
    Edges edges = edgesAt(texel, here);
    float shift = edgeShift(edges, here);
    vec4 ink = ownOutline(texel, edges, here);
    vec3 colour = mix(clamp(shifted(lit.rgb, here.ramp, here.tone, shift), 0.0, 1.0), ink.rgb, ink.a);
    // A dithered line one texel wide is a dotted line.
    float strength = shift == 0.0 ? here.dither : 0.0;
    out_colour = vec4(ditheredColour(colour, ditherThreshold(gridCell(gl_FragCoord.xy)), strength), lit.a);
}
