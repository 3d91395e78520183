// The camera projects positions to texels of one endless grid, and the frame is a window on that grid.
// Everything is computed before the window's origin is subtracted, so an orthographic pan cannot change a texel.
struct Camera {
    vec3 right;
    vec3 up;
    vec3 forward;
    float texelsPerMetre;  // at the target's depth
    vec3 centre;  // the target along the three axes; 0 in an orthographic view
    float convergence;  // one over the distance to the target; 0 in an orthographic view
    bool isFromAbove;  // the top view, which is drawn as a map
};

struct Window {
    vec2 origin;  // in texels of the grid
    vec2 size;
    float depthReach;  // metres to either side of depth 0 that an orthographic view holds
};

const float NEAR_PLANE = 0.3;  // metres
const vec4 CULLED = vec4(0.0, 0.0, 2.0, 1.0);  // a clip position that draws nothing

// How many times farther than the target a depth is.
float spreadAt(Camera camera, float depth) {
    return 1.0 + camera.convergence * (depth - camera.centre.z);
}

float texelsPerMetreAt(Camera camera, vec3 world) {
    return camera.texelsPerMetre / max(spreadAt(camera, dot(world, camera.forward)), 1e-3);
}

vec2 acrossView(Camera camera, vec3 direction) {
    return vec2(dot(direction, camera.right), dot(direction, camera.up));
}

// From the frame's view space, in which z is toward the eye.
vec3 worldNormal(Camera camera, vec3 normal) {
    return camera.right * normal.x + camera.up * normal.y - camera.forward * normal.z;
}

vec2 toTexels(Camera camera, vec3 world) {
    return (acrossView(camera, world) - camera.centre.xy) * texelsPerMetreAt(camera, world);
}

vec3 fromTexels(Camera camera, vec2 texels, float depth) {
    vec2 across = camera.centre.xy + texels / camera.texelsPerMetre * spreadAt(camera, depth);
    return camera.right * across.x + camera.up * across.y + camera.forward * depth;
}

// The view ray through a texel, per metre of depth.
vec3 viewRay(Camera camera, vec2 texels) {
    return camera.forward + (camera.right * texels.x + camera.up * texels.y) * (camera.convergence / camera.texelsPerMetre);
}

float clipDepth(Camera camera, Window window, float depth) {
    float spread = spreadAt(camera, depth);
    return camera.convergence > 0.0 ? 0.9999 * spread - 2.0 * NEAR_PLANE * camera.convergence : depth / window.depthReach;
}

// Rounding to the least precision that a rasteriser may have makes it cover the same texels wherever the window is.
vec4 toClip(Camera camera, Window window, vec2 texels, float depth) {
    vec2 inWindow = floor(texels * 16.0 + 0.5) / 16.0 - window.origin;
    float spread = spreadAt(camera, depth);
    return vec4((inWindow / window.size * 2.0 - 1.0) * spread, clipDepth(camera, window, depth), spread);
}

// For meshes, which may pass behind the eye. `bias` moves only the depth that is tested.
vec4 worldToClip(Camera camera, Window window, vec3 world, float bias) {
    float depth = dot(world, camera.forward), spread = spreadAt(camera, depth);
    if (camera.convergence == 0.0) return toClip(camera, window, toTexels(camera, world), depth + bias);
    vec2 inWindow = (acrossView(camera, world) - camera.centre.xy) * camera.texelsPerMetre - window.origin * spread;
    float nearer = 2.0 * NEAR_PLANE * camera.convergence * camera.convergence * bias / max(spread, 0.05);
    return vec4(inWindow / window.size * 2.0 - spread, clipDepth(camera, window, depth) + nearer, spread);
}

// The point of a plane that a texel sees. An interpolated position would vary in its last bits with the window,
// so it is used only in perspective, where a pan changes every texel anyway.
vec3 onPlane(Camera camera, vec2 texels, vec4 plane, vec3 interpolated) {
    if (camera.convergence > 0.0) return interpolated;
    vec3 origin = fromTexels(camera, texels, camera.centre.z), ray = viewRay(camera, texels);
    return origin + ray * (plane.w - dot(origin, plane.xyz)) / min(dot(ray, plane.xyz), -0.004);
}

// Metres of an upright face that one texel spans.
float texelHeight(Camera camera, vec3 world) {
    return 1.0 / (texelsPerMetreAt(camera, world) * max(camera.up.y, 0.3));
}

// How much nearer an upright card is with each metre up the picture.
float cardLean(Camera camera) {
    return min(-camera.forward.y / max(camera.up.y, 1e-3), 1.7);
}
