// The frame's three attachments of bytes, from what surface.glsl wrote.
#include "lib/frame.glsl"
uniform sampler2D first_codes;
uniform sampler2D second_codes;
uniform bool has_focus;
out vec4 out_colour;
out vec4 out_surface;
out vec4 out_strengths;

void main() {
    vec4 stored = texelFetch(first_codes, ivec2(gl_FragCoord.xy), 0);
    ivec3 first = codesOf(stored), second = codesOf(texelFetch(second_codes, ivec2(gl_FragCoord.xy), 0));
    int rest = ((first.x & 63) << 12) | ((first.y & 63) << 6) | (first.z & 63), shares = ((second.y & 3) << 14) | second.z;
    float row = float(((second.x & 63) << 4) | ((second.y >> 2) & 15));
    vec3 strengths = has_focus ? vec3(shares >> 12, (shares >> 7) & 31, shares & 127) / vec3(15.0, 31.0, 127.0) : vec3(shares >> 8, shares & 255, 0) / 255.0;
    out_colour = vec4(first >> 6, stored.r < 0.5 ? 0 : 128 + (rest >> 11)) / 255.0;
    out_surface = vec4(second.xy >> 6, packedKindAndRow(float(rest & 7), row == LAST_ROW ? NO_RAMP : row)) / 255.0;
    out_strengths = vec4(strengths, float((rest >> 3) & 255) / 255.0);
}
