#include "models/model_copy.glsl"
uniform mat4 sun_matrix;
in vec3 position;
in vec4 uv;
out vec4 source;

void main() {
    source = uv;
    gl_Position = sun_matrix * vec4(model_matrix * position + model_root, 1.0);
}
