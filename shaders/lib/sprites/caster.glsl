// A sprite's shadow is cast by a card that faces the sun.
#include "lib/sprites/spot.glsl"

bool castsShadow(Sprite sprite) {
    return sprite.stands && sprite.style != STYLE_COVER && sprite.rectangle.w >= 7.0;
}

// The top view casts its shadows on a flat map.
vec3 casterVertex(vec3 toSun, bool isFromAbove, Spot spot, Sprite sprite, vec2 corner) {
    vec2 metres = sprite.rectangle.zw * spot.size / SPRITE_TEXELS_PER_METRE;
    vec3 facing = normalize(vec3(toSun.x, 0.0, toSun.z)), up = vec3(0.0, 1.0, 0.0);
    vec3 root = vec3(spot.position.x, isFromAbove ? 0.0 : spot.position.y, spot.position.z);
    vec3 foot = root + cross(facing, up) * (corner.x - 0.5) * metres.x + facing * 0.12 * metres.x;
    // Under a high sun the card leans back, or its shadow would be a line.
    float lean = max(0.6 - length(toSun.xz) / toSun.y, 0.0);
    return foot + (up - facing * lean) * corner.y * metres.y * 0.9;
}
