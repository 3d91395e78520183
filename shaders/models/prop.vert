#include "lib/camera.glsl"
#include "lib/wind.glsl"
uniform float grass_rate;
in vec3 position;
in vec3 normal;
in vec3 root;
in vec2 paint;
in vec3 leaf;
in float hang;
out vec3 surface_point;
out vec3 surface_normal;
out vec2 strand;
flat out vec4 material;  // ramp, tone, and a strand's luck or else 0
flat out vec3 foot;

void main() {
    float time = stepped(grass_rate, leaf.z), idle = 0.12 * sin(6.2832 * fract(time * fitted(0.3) + leaf.z));
    vec2 blown = wind_heading * hang * (windAt(position.xz, time) + idle * wind_strength);
    surface_point = position + vec3(blown.x, 0.15 * length(blown), blown.y) + camera_right * leaf.x * STRAND_WIDTH;
    surface_normal = normal;
    strand = leaf.xy;
    material = vec4(paint, leaf.z, 0.0);
    foot = root;
    gl_Position = worldToClip(surface_point, 0.0);
}
