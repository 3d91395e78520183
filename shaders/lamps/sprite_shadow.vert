#include "lamps/caster.glsl"
#include "lib/sprites/caster.glsl"
#include "sprites/sprite_instance.glsl"
out vec2 source;  // its place in the atlas

void main() {
    Spot spot = getSpot();
    Sprite sprite = getSprite(spot);
    vec2 corner = cardCorner(gl_VertexID % 6), toLamp = lamp_position.xz - position.xz;
    vec2 facing = toLamp / max(length(toLamp), 1e-4);
    source = sprite.rectangle.xy + vec2(corner.x, 1.0 - corner.y) * sprite.rectangle.zw;
    writeCaster(casterVertex(vec3(facing.x, 0.1, facing.y), false, spot, sprite, corner), castsShadow(sprite) && length(toLamp) > 0.4);
}
