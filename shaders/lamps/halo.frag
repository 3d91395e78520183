// Lights the texels round what glows.
#include "lamps/halo_inputs.glsl"
#include "lamps/light_inputs.glsl"
#include "lib/lamps/halo.glsl"
uniform vec3 first_glow_tint;
uniform vec3 last_glow_tint;
uniform sampler2D glow_rows;
layout(location = 0) out vec4 out_colour;
layout(location = 1) out vec4 out_strengths;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    out_colour = texelFetch(frame_colour, texel, 0);
    out_strengths = texelFetch(frame_strengths, texel, 0);
    vec4 halo = haloAt(glow_rows, texel, getHaloRadius());
    Surface here = getSurface(texel);
    if (halo.a == 0.0 || here.kind == KIND_SKY || unpackedShade(out_colour.a) >= GLOWS) return;

    vec3 world = fromTexels(getCamera(), getTexels(gl_FragCoord.xy), here.depth), hue = halo.rgb / max(dot(halo.rgb, LUMA), 1e-3);
    float level = lampLevel(0.75 * darkness * halo.a * (1.0 - fogAt(getCamera(), getFog(), world)), getRaggedness(here, world, gl_FragCoord.xy));
    if (level == 0.0) return;
    bool isSecond = distance(hue, last_glow_tint) < distance(hue, first_glow_tint);
    out_colour.rgb = getLitColour(here, out_colour, 0.0, float(isSecond), level);
    out_colour.a = packedShade(unpackedShade(out_colour.a) + HALOED);
    out_strengths.x = (2.0 * level + float(isSecond)) / 255.0;  // as good as no dither; the lamps' pass reads it
}
