#include "inputs/camera.glsl"
uniform float depth_bias;
uniform vec4 mirroring;  // a scale and an offset in plan, for the horizon's copies of the land
in vec3 position;
in vec3 normal;
in float drop;
flat out vec4 plane;
flat out float crest;
out vec3 surface_point;

void main() {
    vec3 flip = vec3(mirroring.x, 1.0, mirroring.y);
    surface_point = position * flip + vec3(mirroring.z, 0.0, mirroring.w);
    plane = vec4(normal * sign(flip), dot(normal * sign(flip), surface_point));
    crest = position.y + drop;
    gl_Position = worldToClip(getCamera(), getWindow(), surface_point, depth_bias);
    if (camera_convergence == 0.0 && dot(plane.xyz, camera_forward) > -0.01) gl_Position = CULLED;  // turned away
}
