#include "inputs/sun.glsl"
#include "models/model_copy.glsl"
#include "models/posed_vertex.glsl"
in vec4 uv;
out vec4 surface_uv;

void main() {
#ifndef IS_PLAIN
    surface_uv = uv;
#endif
    gl_Position = sun_matrix * vec4(model_matrix * getVertex().position + model_root, 1.0);
}
