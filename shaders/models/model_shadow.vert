#include "inputs/sun.glsl"
#include "models/model_copy.glsl"
in vec3 position;
in vec4 uv;
out vec4 surface_uv;

void main() {
#ifndef IS_PLAIN
    surface_uv = uv;
#endif
    gl_Position = sun_matrix * vec4(model_matrix * position + model_root, 1.0);
}
