// Cloud shadows, from where the line to the sun meets the clouds' plane.
#include "lib/noise.glsl"
uniform float light_clouds_cover;
uniform float light_clouds_size;
uniform float light_clouds_softness;
uniform float light_clouds_height;
uniform vec2 cloud_slant;
uniform vec2 wind_velocity;

vec2 towardClouds(vec3 world) {
    return world.xz + cloud_slant * (light_clouds_height - world.y);
}

float cloudAt(vec2 ground) {
    if (light_clouds_cover <= 0.0) return 0.0;
    float density = driftingNoise(ground / light_clouds_size + 57.0, wind_velocity / light_clouds_size).a;
    float excess = 2.0 * light_clouds_cover - 1.0;
    float edge = 0.5 - 0.25 * excess - 0.3 * excess * excess * excess;  // roughly inverts the noise's distribution
    return clamp((density - edge) / (0.1 * light_clouds_softness + 1e-4) + 0.5, 0.0, 1.0);
}

float cloudShadow(vec3 world) {
    return cloudAt(towardClouds(world));
}
