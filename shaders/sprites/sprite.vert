#include "sprites/sprite_instance.glsl"
#include "lib/camera.glsl"
#include "lib/clouds.glsl"
#include "lib/light.glsl"
#include "lib/shadow.glsl"
#include "lib/turf.glsl"
flat out vec4 card;  // its lower left in texels, and its size
flat out vec4 rectangle;
flat out vec4 root;  // w: how much nearer the card leans with each metre up the picture
flat out vec4 traits;  // two ramps, style, and whether it is mirrored
flat out vec4 lighting;  // tone shift, the turf's tone (or -1 for an ink sprite), cloud shadow, and snow
flat out vec4 strengths;  // dither, outline, first ramp row, and object id

const float FOOTING = 0.45;  // metres nearer than its root, or the ground would cut off its lowest rows

void main() {
    Sprite sprite = spriteHere();
    // From above they stand as on a map, the more southerly in front.
    float depth = from_above ? -140.0 - 0.05 * position.z : dot(position, camera_forward) - FOOTING;
    if (!sprite.stands || spreadAt(depth) < (sprite.style == STYLE_PROP ? 0.3 : 0.05)) {  // a tree against the lens is only in the way
        gl_Position = NOWHERE;
        return;
    }
    bool isShadow = size < 0.0;
    float zoom = abs(size) * texelsPerMetre(position) / SPRITE_TEXELS_PER_METRE;
    vec2 shape = isShadow ? sprite.rectangle.z * 0.7 * vec2(1.0, -0.8 * camera_forward.y) : sprite.rectangle.zw;
    vec2 texels = max(floor(shape * zoom + 0.5), 1.0);
    float sunk = sprite.inWater ? 0.0 : floor(min(sprite.rectangle.w / 8.0, 2.0) * zoom);
    card = vec4(floor(toTexels(position) + 0.5) - vec2(floor(texels.x / 2.0), isShadow ? sunk + floor(texels.y / 2.0) : sunk), texels);
    rectangle = isShadow ? vec4(0.0) : sprite.rectangle + vec4(frameNow(sprite) * sprite.rectangle.z, 0.0, 0.0, 0.0);
    root = vec4(position, from_above ? 0.0 : cardLean());

    // The art is lit from the left, so props turn to the sun. Animals and cover face as they please.
    bool isFlipped = kind >= HABITAT_COUNT && random > 0.5;
    bool mirrored = sprite.style == STYLE_PROP ? (dot(sun_direction, camera_right) > 0.0) != isFlipped : random > 0.5;
    traits = vec4(sprite.ramps, sprite.style, mirrored);
    Material under = turf(position, sprite.local);
    float cloud = cloudShadow(position);
    lighting = vec4(sprite.local.tone, under.tone, cloud, sprite.local.snow);
    if (!isShadow && texelFetch(sprite_table, ivec2(FIRST_FRAME_COLUMN, sprite.index), 0).y > 0.5) lighting.y = -1.0;
    if (isShadow) {
        traits = vec4(vec2(under.ramp), STYLE_COVER, 0.0);
        lighting.x += lightShift(vec3(0.0, 1.0, 0.0), 0.25, 0.0);
    } else if (sprite.style == STYLE_COVER) {
        lighting.x += lightShift(groundNormal(position.xz), sunReaches(position + vec3(0.0, 0.06, 0.0)), step(0.5, cloud));
        lighting.y = under.ramp == RAMP_GROUND ? under.tone : 2.0;
    }
    strengths = vec4(sprite.local.dither, sprite.local.outline, sprite.local.firstRamp, FIRST_SPRITE_OBJECT + float(sprite.index));

    vec2 corner = CARD[gl_VertexID % 6];
    float rise = corner.y * texels.y / texelsPerMetre(position) * root.w;
    gl_Position = toClip(card.xy + corner * texels, isShadow ? depth + 0.03 : depth - rise);
    gl_Position /= abs(gl_Position.w);  // a card is flat on the screen
}
