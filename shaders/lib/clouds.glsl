// Cloud shadows, from where the line to the sun meets the clouds' plane.
#include "lib/noise.glsl"

struct Clouds {
    float cover;  // the share of the ground that they shade
    float size;
    float softness;
    float height;
    vec2 slant;  // metres that the line to the sun moves in plan, for each metre up
    vec2 velocity;
};

vec2 towardClouds(Clouds clouds, vec3 world) {
    return world.xz + clouds.slant * (clouds.height - world.y);
}

// From 0 under a clear sky to 1. `overhead` is a point of the clouds' plane.
float cloudAt(sampler2D noise, Clock clock, Clouds clouds, vec2 overhead) {
    if (clouds.cover <= 0.0) return 0.0;
    float density = driftingNoise(noise, clock, overhead / clouds.size + 57.0, clouds.velocity / clouds.size).a;
    float excess = 2.0 * clouds.cover - 1.0;
    float edge = 0.5 - 0.25 * excess - 0.3 * excess * excess * excess;  // roughly inverts the noise's distribution
    return clamp((density - edge) / (0.1 * clouds.softness + 1e-4) + 0.5, 0.0, 1.0);
}

float cloudShadow(sampler2D noise, Clock clock, Clouds clouds, vec3 world) {
    return cloudAt(noise, clock, clouds, towardClouds(clouds, world));
}
