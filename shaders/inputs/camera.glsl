#include "inputs/switches.glsl"
#include "lib/camera.glsl"
uniform vec3 camera_right;
uniform vec3 camera_up;
uniform vec3 camera_forward;
uniform float camera_texels_per_metre;
uniform vec3 camera_centre;
uniform float camera_convergence;
uniform vec2 buffer_origin;
uniform vec2 buffer_size;
uniform float depth_reach;

Camera getCamera() {
    return Camera(camera_right, camera_up, camera_forward, camera_texels_per_metre, camera_centre, camera_convergence, from_above);
}

Window getWindow() {
    return Window(buffer_origin, buffer_size, depth_reach);
}

// A fragment's place on the camera's grid.
vec2 getTexels(vec2 fragment) {
    return fragment + buffer_origin;
}
