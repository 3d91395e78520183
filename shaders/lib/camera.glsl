// Positions are projected to texels of one endless grid, and the buffer is a window on that grid.
// Everything is computed before the window's origin is subtracted, so a pan cannot change a texel.
uniform vec3 camera_right;
uniform vec3 camera_up;
uniform vec3 camera_forward;
uniform float camera_texels_per_metre;
uniform vec2 buffer_origin;
uniform vec2 buffer_size;
uniform float depth_reach;

vec2 toTexels(vec3 world) {
    return vec2(dot(world, camera_right), dot(world, camera_up)) * camera_texels_per_metre;
}

vec3 fromTexels(vec2 texels, float depth) {
    return (camera_right * texels.x + camera_up * texels.y) / camera_texels_per_metre + camera_forward * depth;
}

// Rounding well above the rasteriser's own precision makes it cover the same texels wherever the window is.
vec4 toClip(vec2 texels, float depth) {
    vec2 inBuffer = floor(texels * 64.0 + 0.5) / 64.0 - buffer_origin;
    return vec4(inBuffer / buffer_size * 2.0 - 1.0, depth / depth_reach, 1.0);
}

// The point of a plane that a texel sees. An interpolated position would vary in its last bits with the window.
vec3 onPlane(vec2 texels, vec4 plane) {
    vec3 start = fromTexels(texels, 0.0);
    return start + camera_forward * (plane.w - dot(start, plane.xyz)) / dot(camera_forward, plane.xyz);
}

// Metres of an upright face that one texel spans.
float texelHeight() {
    return 1.0 / (camera_texels_per_metre * max(camera_up.y, 0.3));
}
