#include "lib/camera.glsl"
uniform float depth_bias;
in vec3 position;
in vec3 normal;
in float drop;
flat out vec4 plane;
flat out float crest;
out vec3 surface_point;

void main() {
    plane = vec4(normal, dot(normal, position));
    crest = position.y + drop;
    surface_point = position;
    gl_Position = worldToClip(position, depth_bias);
    if (camera_convergence == 0.0 && dot(normal, camera_forward) > -0.01) gl_Position = NOWHERE;  // turned away
}
