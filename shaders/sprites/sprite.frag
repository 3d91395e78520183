#include "common/frame_output.glsl"
#include "inputs/sunlight.glsl"
#include "lib/surfaces/sprite.glsl"
#include "sprites/atlas.glsl"
// A SpriteCard and a SpriteShading, as sprite.vert packs them.
flat in vec4 bounds;
flat in vec4 rectangle;
flat in vec4 root;
flat in vec4 traits;
flat in vec4 lighting;
flat in vec4 strengths;

void main() {
    int flags = int(traits.w);
    SpriteCard card = SpriteCard(bounds.xy, bounds.zw, rectangle, root.xyz, root.w, (flags & 1) != 0, float(flags >> 2) / 4.0 - 8.0, (flags & 2) != 0);
    SpriteShading shading = SpriteShading(
        traits.xy, traits.z, strengths.w, lighting.x, lighting.y, lighting.z, lighting.w, strengths.x, strengths.y, strengths.z
    );
    vec2 texels = getTexels(gl_FragCoord.xy);
    vec4 art = spriteArt(atlas, scatter_fine_pixels, card, texels);
    if (art.a < 0.5) discard;
    writeSurface(shadeSprite(ramp_table, shadow_map, getCamera(), getSunlight(), card, shading, texels, art));
    if (is_grey) out_colour.rgb = printedSprite(card, shading, art, out_colour.rgb);
}
