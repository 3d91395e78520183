// Distance, and the world's edge, fade into the sky at the horizon.
#include "lib/camera.glsl"
uniform float sky_fog;
uniform vec3 fog_colour;
uniform vec2 fog_depths;
uniform float world_reach;

float fogAt(vec3 world) {
    float far = smoothstep(fog_depths.x, fog_depths.y, dot(world, camera_forward));
    float edge = smoothstep(0.8 * world_reach, world_reach, max(abs(world.x), abs(world.z)));
    return sky_fog * max(far, edge);
}
