#include "lib/camera.glsl"
uniform mat3 model_turn;
uniform vec3 model_root;
in vec3 position;
in vec3 normal;
in vec3 colour;
in vec4 uv;
out vec3 surface_point;
out vec3 surface_normal;
out vec3 tint;
out vec4 source;

void main() {
    // Its root is snapped to the texel grid, as the camera is, so that moving it changes none of its texels.
    vec2 texels = toTexels(model_root);
    surface_point = model_turn * position + model_root;
    surface_normal = model_turn * normal;
    tint = colour;
    source = uv;
    gl_Position = camera_convergence > 0.0 ? worldToClip(surface_point, 0.0)
        : toClip(floor(texels + 0.5) + acrossView(model_turn * position) * camera_texels_per_metre, dot(surface_point, camera_forward));
}
