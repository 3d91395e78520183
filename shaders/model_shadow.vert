uniform mat4 sun_matrix;
uniform mat3 model_turn;
uniform vec3 model_root;
in vec3 position;
in vec4 uv;
out vec4 source;

void main() {
    source = uv;
    gl_Position = sun_matrix * vec4(model_turn * position + model_root, 1.0);
}
