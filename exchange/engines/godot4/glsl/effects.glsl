// Lays what Godot drew with a game's own materials over the finished texels. It is upside down, and premultiplied.
#include "inputs/grid.glsl"
#include "lib/looks/palette.glsl"
uniform sampler2D effects;
uniform sampler2D post_processed;
uniform sampler2D lamplit_palette;
uniform sampler3D lamplit_candidates;
uniform float look_pixel_chroma_weight;
uniform float look_pixel_dither;
out vec4 out_colour;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec4 over = texelFetch(effects, ivec2(texel.x, textureSize(effects, 0).y - 1 - texel.y), 0);
    out_colour = texelFetch(post_processed, texel, 0);
    bool isSky = out_colour.a < 0.5;  // which is drawn later, so nothing can be mixed with it
    if (over.a < (isSky ? 0.4 : 0.02)) return;
#ifdef IS_GREY
    over.rgb = vec3(dot(over.rgb, LUMA), over.a, 0.0);
#endif
    out_colour = vec4(min(isSky ? over.rgb / over.a : over.rgb + out_colour.rgb * (1.0 - over.a), 1.0), 1.0);
#ifdef HAS_PALETTE
    float threshold = getThreshold(gl_FragCoord.xy);
    out_colour.rgb = ditheredColour(lamplit_palette, lamplit_candidates, look_pixel_chroma_weight, out_colour.rgb, threshold, look_pixel_dither);
#endif
}
