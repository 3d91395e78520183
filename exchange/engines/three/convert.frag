// Copies a picture, stretched to `converted_size`, between linear light and sRGB codes.
#include "lib/surfaces/model.glsl"
uniform sampler2D unconverted;
uniform ivec2 converted_size;
uniform int conversion;  // 1 to sRGB, -1 from it, or 0
out vec4 out_colour;

void main() {
    vec4 colour = texelFetch(unconverted, ivec2(gl_FragCoord.xy) * textureSize(unconverted, 0) / converted_size, 0);
    out_colour = vec4(conversion > 0 ? fromLinear(colour.rgb) : conversion < 0 ? toLinear(colour.rgb) : colour.rgb, colour.a);
}
