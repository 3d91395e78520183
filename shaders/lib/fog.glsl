// Distance, and the world's edge, fade into the sky at the horizon.
#include "lib/camera.glsl"
uniform float sky_fog;
uniform vec3 fog_colour;
uniform vec2 fog_depths;
uniform float world_reach;
uniform bool has_horizon;

float fogAt(vec3 world) {
    float far = smoothstep(fog_depths.x, fog_depths.y, dot(world, camera_forward));
    float outward = max(abs(world.x), abs(world.z)) / world_reach;
    float horizon = has_horizon ? smoothstep(HORIZON_HAZE.x, HORIZON_HAZE.y, length(world.xz) / world_reach) : sky_fog * smoothstep(0.8, 1.0, outward);
    return max(sky_fog * far, horizon);
}
