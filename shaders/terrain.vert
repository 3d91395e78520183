#include "lib/camera.glsl"
uniform float depth_bias;
in vec3 position;
in vec3 normal;
in float drop;
flat out vec4 plane;
flat out float crest;

void main() {
    plane = vec4(normal, dot(normal, position));
    crest = position.y + drop;
    gl_Position = toClip(toTexels(position), dot(position, camera_forward) + depth_bias);
    if (dot(normal, camera_forward) > -0.01) gl_Position = vec4(0.0, 0.0, 2.0, 1.0);  // edge-on, or turned away
}
