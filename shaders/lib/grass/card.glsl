// A blade's card is added to its root in view space, so that it is never edge-on.
#include "lib/camera.glsl"
#include "lib/grass/blade.glsl"

struct BladeVertex {
    vec4 clip;
    vec4 drawing;  // its corner and side in the atlas, and its shear
    vec2 within;  // across the card from its middle, and from 0 to 1 up it
};

// `corner` counts up the card, left then right.
BladeVertex bladeVertex(Camera camera, Window window, Blade blade, int corner, float segments) {
    vec3 root = blade.root.xyz;
    float height = blade.root.w, lean = blade.pose.x, shear = blade.pose.y, width = blade.pose.z;
    float level = floor(blade.pose.w / 16.0), side = (mod(level, 2.0) > 0.5 ? CARD_SIDE / 1.5 : CARD_SIDE) / exp2(floor(level / 2.0));
    vec4 drawing = vec4((blade.pose.w - 16.0 * level) * CARD_SIDE, level * CARD_SIDE, side, shear);

    // A negative shear widens the tip, so the card widens to hold it.
    float up = float(corner >> 1) / segments, across = (float(corner & 1) - 0.5) / min(1.0 + shear, 1.0);
    float angle = lean * (0.35 + 0.65 * up);
    vec2 offset = vec2(across * width, 0.0) + vec2(sin(angle), cos(angle)) * up * height - vec2(0.0, 0.05);
    float depth = dot(root, camera.forward) - 0.25 - offset.y * cardLean(camera);
    vec4 clip = toClip(camera, window, toTexels(camera, root) + offset * texelsPerMetreAt(camera, root), depth);
    // Corners lie on a grid, so texels often fall just on a border of the drawing's pixels. Rounding would then decide,
    // and differently after a pan.
    float nudge = camera.convergence > 0.0 ? 0.0 : 0.00073 / side;
    return BladeVertex(height > 0.0 && clip.w > 0.02 ? clip / clip.w : CULLED, drawing, vec2(across, up) + nudge);
}
