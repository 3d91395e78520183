#include "inputs/sun.glsl"
#include "lib/camera.glsl"
#include "lib/sprites/caster.glsl"
#include "sprites/sprite_instance.glsl"
out vec2 source;  // its place in the atlas

void main() {
    Spot spot = getSpot();
    Sprite sprite = getSprite(spot);
    if (!castsShadow(sprite)) {
        gl_Position = CULLED;
        return;
    }
    vec2 corner = cardCorner(gl_VertexID % 6);
    source = sprite.rectangle.xy + vec2(corner.x, 1.0 - corner.y) * sprite.rectangle.zw;
    gl_Position = sun_matrix * vec4(casterVertex(sun_direction, from_above, spot, sprite, corner), 1.0);
}
