#include "lib/edges.glsl"
#include "lib/grid.glsl"
#include "lib/palette.glsl"
uniform sampler2D frame_colour;
out vec4 out_colour;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    Surface here = surfaceAt(texel);
    vec4 lit = texelFetch(frame_colour, texel, 0);
    float shift = edgeShift(edgesAt(texel, here), here);
    vec3 colour = clamp(shifted(lit.rgb, here.ramp, here.tone, shift), 0.0, 1.0);
    // A dithered line one texel wide is a dotted line.
    float strength = shift == 0.0 ? here.dither : 0.0;
    out_colour = vec4(ditheredColour(colour, ditherThreshold(gridCell(gl_FragCoord.xy)), strength), lit.a);
}
