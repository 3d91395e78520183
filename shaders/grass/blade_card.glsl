// A card is added to its root in view space, so that it is never edge-on.
#include "grass/blade_struct.glsl"
#include "lib/camera.glsl"
flat out vec4 root;
flat out vec4 paint;
flat out vec4 card;  // its corner and side in the atlas, and its shear
noperspective out vec2 within;

// `corner` counts up the card, left then right.
void placeCard(Blade blade, int corner, float segments) {
    root = blade.root;
    paint = blade.paint;
    vec4 pose = blade.pose;
    float level = floor(pose.w / 16.0), side = (mod(level, 2.0) > 0.5 ? CARD_SIDE / 1.5 : CARD_SIDE) / exp2(floor(level / 2.0));
    card = vec4((pose.w - 16.0 * level) * CARD_SIDE, level * CARD_SIDE, side, pose.y);

    // A card that swells needs room to swell into.
    float up = float(corner >> 1) / segments, across = (float(corner & 1) - 0.5) / min(1.0 + pose.y, 1.0);
    within = vec2(across, up);
    float angle = pose.x * (0.35 + 0.65 * up);
    vec2 offset = vec2(across * pose.z, 0.0) + vec2(sin(angle), cos(angle)) * up * root.w - vec2(0.0, 0.05);
    float depth = dot(root.xyz, camera_forward) - 0.25 - offset.y * cardLean();
    gl_Position = toClip(toTexels(root.xyz) + offset * texelsPerMetre(root.xyz), depth);
    gl_Position = root.w > 0.0 && gl_Position.w > 0.02 ? gl_Position / gl_Position.w : NOWHERE;
}
