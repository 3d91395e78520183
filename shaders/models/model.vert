#include "inputs/camera.glsl"
#include "lib/surfaces/model_vertex.glsl"
#include "models/model_copy.glsl"
#include "models/posed_vertex.glsl"
in vec3 colour;
in vec4 uv;
in vec4 emission;  // and the number of its part
in vec4 emission_uv;
out vec3 surface_point;
out vec3 surface_normal;
out vec3 surface_colour;
out vec4 surface_uv;
#ifndef IS_PLAIN
out vec3 surface_emission;
out vec4 surface_emission_uv;
#endif
flat out vec3 root;
flat out vec3 traits;  // its ramp, its outline and its object id
flat out vec3 style;
flat out vec4 plane;  // through one corner, and square to its normal

void main() {
    RigVertex vertex = getVertex();
    vec3 offset = model_matrix * vertex.position;
    surface_point = offset + model_root;
    surface_normal = modelNormal(model_matrix, vertex.normal);
    surface_colour = colour;
    surface_uv = uv;
#ifndef IS_PLAIN
    surface_emission = emission.rgb;
    surface_emission_uv = emission_uv;
#endif
    root = model_root;
    vec3 facing = vertex.normal == vec3(0.0) ? vertex.normal : normalize(surface_normal);
    plane = vec4(facing, dot(facing, surface_point));
    style = model_style;
    bool isDrawn = model_style.z > 0.5;
    traits = vec3(model_ramp, model_outline, model_object + (isDrawn ? (mod(emission.w, 15.0) + 1.0) / 16.0 : 0.0));
    // Snapped one by one, the pieces of a wall would not meet.
    gl_Position = isDrawn ? worldToClip(getCamera(), getWindow(), surface_point, 0.0) : modelToClip(getCamera(), getWindow(), model_root, offset);
}
