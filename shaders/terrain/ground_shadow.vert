#include "inputs/sun.glsl"
#include "lib/camera.glsl"
in vec3 position;
in vec3 normal;

void main() {
    gl_Position = dot(normal, sun_direction) < 0.0 ? sun_matrix * vec4(position, 1.0) : CULLED;
}
