uniform mat4 sun_matrix;
uniform vec3 sun_direction;
in vec3 position;
in vec3 normal;

void main() {
    gl_Position = dot(normal, sun_direction) < 0.0 ? sun_matrix * vec4(position, 1.0) : vec4(0.0, 0.0, 2.0, 1.0);
}
