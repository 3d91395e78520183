// Soft areas are a defocused print, so that dots smear and never vanish.
#include "lib/screen.glsl"
uniform sampler2D screened;
uniform vec2 region_offset;
uniform float print_reach;
out vec4 out_colour;

float ring(ivec2 middle, ivec2 offset) {
    ivec2 turned = ivec2(-offset.y, offset.x);
    return texelFetch(screened, middle + offset, 0).r + texelFetch(screened, middle - offset, 0).r
        + texelFetch(screened, middle + turned, 0).r + texelFetch(screened, middle - turned, 0).r;
}

void main() {
    ivec2 middle = ivec2(gl_FragCoord.xy + print_reach);
    vec2 here = texelFetch(screened, middle, 0).rg;
    float spread = blurSpread(here.g);
    float ink = 0.28 * here.r + 0.12 * ring(middle, ivec2(spread + 0.5, 0)) + 0.06 * ring(middle, ivec2(spread * 1.4142136 + 0.5));
    out_colour = vec4(finished(gl_FragCoord.xy + region_offset, ink * 255.0), 1.0);
}
