#include "lib/camera.glsl"
#include "models/model_copy.glsl"
in vec3 position;
in vec3 normal;
in vec3 colour;
in vec4 uv;
in vec4 emission;
in vec4 emission_uv;
out vec3 surface_point;
out vec3 surface_normal;
out vec3 tint;
out vec4 source;
out vec3 glow;
out vec4 glow_source;
flat out vec3 root;
flat out vec3 traits;  // its ramp, its outline and its object id

void main() {
    // Its root is snapped to the texel grid, as the camera is, so that moving it changes none of its texels.
    vec2 texels = toTexels(model_root);
    surface_point = model_matrix * position + model_root;
    surface_normal = model_matrix * normal;
    tint = colour;
    source = uv;
    glow = emission.rgb;
    glow_source = emission_uv;
    root = model_root;
    traits = vec3(model_ramp, model_outline, model_object);
    gl_Position = camera_convergence > 0.0 ? worldToClip(surface_point, 0.0)
        : toClip(floor(texels + 0.5) + acrossView(model_matrix * position) * camera_texels_per_metre, dot(surface_point, camera_forward));
}
