// Four independent channels of tiling value noise, from a texture of random numbers.
#include "lib/clock.glsl"

vec4 hashed(sampler2D noise, ivec2 cell) {
    return texelFetch(noise, cell & (int(NOISE_SIZE) - 1), 0);
}

vec4 valueNoise(sampler2D noise, vec2 point) {
    vec2 within = fract(point);
    vec2 corner = mod(floor(point), NOISE_SIZE);
    return textureLod(noise, (corner + within * within * (3.0 - 2.0 * within) + 0.5) / NOISE_SIZE, 0.0);
}

// The second octave is turned, so that the lattice's axes don't show.
vec4 roughNoise(sampler2D noise, vec2 point) {
    return 0.68 * valueNoise(noise, point) + 0.32 * valueNoise(noise, mat2(1.9, 1.4, -1.4, 1.9) * point + 31.7);
}

// Noise that moves. In a loop it fades into where it was a loop ago, and the fade keeps its contrast.
vec4 driftingNoise(sampler2D noise, Clock clock, vec2 point, vec2 velocity) {
    vec2 weights = clock.loop > 0.0 ? vec2(clock.loop - clock.seconds, clock.seconds) / clock.loop : vec2(1.0, 0.0);
    vec4 sum = vec4(0.0);
    // Software GL runs a branch whether it is taken or not, and the body of a `for` once more than it is asked to.
    int ago = 0;
    do {
        sum += (roughNoise(noise, point - velocity * (clock.seconds - float(ago) * clock.loop)) - 0.5) * weights[ago];
    } while (++ago < (clock.loop > 0.0 ? 2 : 1));
    return 0.5 + sum / mix(1.0, length(weights), min(length(velocity) * clock.loop, 1.0));
}
