// What rain and mist do to the surfaces that a frame already holds.
#include "lib/frame.glsl"
#include "lib/noise.glsl"

// `flooded` is about the share of level ground that is.
bool isPuddle(sampler2D noise, vec3 world, float flooded) {
    return roughNoise(noise, world.xz / 3.4 + 3.0 * floor(world.y + 0.5) + 71.0).a > 0.84 - 0.36 * flooded && flooded > 0.0;
}

// On water a ring spreads. On anything else a drop leaves a speck, and then a ring of them.
bool isSplash(sampler2D noise, Clock clock, vec2 ground, float texelsPerMetre, float rain, bool isOnWater) {
    float side = 1.3, rate = fitted(clock, 1.1);
    ivec2 cell = ivec2(floor(ground / side));
    float lived = stepped(clock, 12.0, 0.0).seconds * rate + hashed(noise, cell).b;
    float lives = clock.loop > 0.0 ? floor(rate * clock.loop + 0.5) : NOISE_SIZE, age = fract(lived);
    vec4 random = hashed(noise, cell.yx + 7 + int(mod(floor(lived) + 0.5, lives)) * ivec2(13, 29));
    vec2 offset = ground - (vec2(cell) + 0.5 + (random.rg - 0.5) * 0.25) * side;
    float radius = (isOnWater ? 0.75 : 1.0) * age, width = 0.6 / texelsPerMetre;
    return random.b < rain * (isOnWater ? 0.8 : 0.55) && age < (isOnWater ? 0.62 : 0.24) && abs(length(offset) - radius) < width;
}

// In steps of haze. It lies in long level banks: `place` is in metres across the view and up it.
// `height` is above the land, in the mist's own depths.
float mistSteps(sampler2D noise, Clock clock, float drift, vec2 place, float height, float amount, float threshold) {
    vec4 banks = driftingNoise(noise, clock, place / vec2(19.0, 4.2) + 5.0, vec2(drift / 50.0, 0.0));
    vec4 wisps = driftingNoise(noise, clock, place / vec2(6.5, 0.8) + 90.0, vec2(drift / 11.0, 0.0));
    float density = (0.72 * banks.b + 0.28 * wisps.g - 0.66 + 0.36 * amount) * 15.0 - 1.8 * max(height, 0.0);
    float most = floor(MIST_COVER * HAZE_STEPS * min(0.55 + amount, 1.0) + 0.01) * step(0.02, amount);
    return clamp(floor(density + 0.5 + 0.45 * (threshold - 0.5)), 0.0, most);
}
