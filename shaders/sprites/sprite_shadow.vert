// A sprite's shadow is cast by a card that faces the sun.
#include "sprites/sprite_instance.glsl"
uniform mat4 sun_matrix;
uniform vec3 sun_direction;
out vec2 source;

void main() {
    Sprite sprite = spriteHere();
    if (!sprite.stands || sprite.style == STYLE_COVER || sprite.rectangle.w < 7.0) {
        gl_Position = NOWHERE;
        return;
    }
    vec2 corner = CARD[gl_VertexID % 6], metres = sprite.rectangle.zw * size / SPRITE_TEXELS_PER_METRE;
    vec3 toSun = normalize(vec3(sun_direction.x, 0.0, sun_direction.z));
    // Under a high sun the card leans back, or its shadow would be a line.
    float lean = max(0.6 - length(sun_direction.xz) / sun_direction.y, 0.0);
    vec3 world = vec3(position.x, from_above ? 0.0 : position.y, position.z) + cross(toSun, vec3(0.0, 1.0, 0.0)) * (corner.x - 0.5) * metres.x + toSun * 0.12 * metres.x;
    world += (vec3(0.0, 1.0, 0.0) - toSun * lean) * corner.y * metres.y * 0.9;
    source = sprite.rectangle.xy + vec2(corner.x, 1.0 - corner.y) * sprite.rectangle.zw;
    gl_Position = sun_matrix * vec4(world, 1.0);
}
