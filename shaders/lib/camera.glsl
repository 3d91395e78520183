// Positions are projected to texels of one endless grid, and the buffer is a window on that grid.
// Everything is computed before the window's origin is subtracted, so an orthographic pan cannot change a texel.
uniform vec3 camera_right;
uniform vec3 camera_up;
uniform vec3 camera_forward;
uniform float camera_texels_per_metre;  // at the target's depth
uniform vec3 camera_centre;  // the target along the three axes; 0 in an orthographic view
uniform float camera_convergence;  // one over its distance; likewise 0
uniform vec2 buffer_origin;
uniform vec2 buffer_size;
uniform float depth_reach;

const float NEAREST = 0.3;  // metres
const vec4 NOWHERE = vec4(0.0, 0.0, 2.0, 1.0);

// How many times farther than the target a depth is.
float spreadAt(float depth) {
    return 1.0 + camera_convergence * (depth - camera_centre.z);
}

float texelsPerMetre(vec3 world) {
    return camera_texels_per_metre / max(spreadAt(dot(world, camera_forward)), 1e-3);
}

vec2 acrossView(vec3 direction) {
    return vec2(dot(direction, camera_right), dot(direction, camera_up));
}

vec2 toTexels(vec3 world) {
    return (acrossView(world) - camera_centre.xy) * texelsPerMetre(world);
}

vec3 fromTexels(vec2 texels, float depth) {
    vec2 across = camera_centre.xy + texels / camera_texels_per_metre * spreadAt(depth);
    return camera_right * across.x + camera_up * across.y + camera_forward * depth;
}

// The way that a texel looks, per metre of depth.
vec3 sightThrough(vec2 texels) {
    return camera_forward + (camera_right * texels.x + camera_up * texels.y) * (camera_convergence / camera_texels_per_metre);
}

float clipDepth(float depth) {
    float spread = spreadAt(depth);
    return camera_convergence > 0.0 ? 0.9999 * spread - 2.0 * NEAREST * camera_convergence : depth / depth_reach;
}

// Rounding to the least precision that a rasteriser may have makes it cover the same texels wherever the window is.
vec4 toClip(vec2 texels, float depth) {
    vec2 inBuffer = floor(texels * 16.0 + 0.5) / 16.0 - buffer_origin;
    return vec4((inBuffer / buffer_size * 2.0 - 1.0) * spreadAt(depth), clipDepth(depth), spreadAt(depth));
}

// For meshes, which may pass behind the eye. `bias` moves only the depth that is tested.
vec4 worldToClip(vec3 world, float bias) {
    float depth = dot(world, camera_forward), spread = spreadAt(depth);
    if (camera_convergence == 0.0) return toClip(toTexels(world), depth + bias);
    vec2 inBuffer = (acrossView(world) - camera_centre.xy) * camera_texels_per_metre - buffer_origin * spread;
    float nearer = 2.0 * NEAREST * camera_convergence * camera_convergence * bias / max(spread, 0.05);
    return vec4(inBuffer / buffer_size * 2.0 - spread, clipDepth(depth) + nearer, spread);
}

// The point of a plane that a texel sees. An interpolated position would vary in its last bits with the window.
vec3 onPlane(vec2 texels, vec4 plane) {
    vec3 start = fromTexels(texels, camera_centre.z), sight = sightThrough(texels);
    return start + sight * (plane.w - dot(start, plane.xyz)) / min(dot(sight, plane.xyz), -0.004);
}

// Metres of an upright face that one texel spans.
float texelHeight(vec3 world) {
    return 1.0 / (texelsPerMetre(world) * max(camera_up.y, 0.3));
}

// How much nearer an upright card is with each metre up the picture.
float cardLean() {
    return min(-camera_forward.y / max(camera_up.y, 1e-3), 1.7);
}
