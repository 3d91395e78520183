// Four independent channels of tiling value noise.
#include "lib/clock.glsl"
uniform sampler2D noise_lattice;

vec4 hashed(ivec2 cell) {
    return texelFetch(noise_lattice, cell & (int(NOISE_SIZE) - 1), 0);
}

vec4 valueNoise(vec2 point) {
    vec2 within = fract(point);
    vec2 corner = mod(floor(point), NOISE_SIZE);
    return textureLod(noise_lattice, (corner + within * within * (3.0 - 2.0 * within) + 0.5) / NOISE_SIZE, 0.0);
}

// The second octave is turned, so that the lattice's axes don't show.
vec4 roughNoise(vec2 point) {
    return 0.68 * valueNoise(point) + 0.32 * valueNoise(mat2(1.9, 1.4, -1.4, 1.9) * point + 31.7);
}

// Noise that moves. In a loop it fades into where it was a loop ago, and the fade keeps its contrast.
vec4 driftingNoise(vec2 point, vec2 velocity, float seconds) {
    vec2 share = time_loop > 0.0 ? vec2(time_loop - seconds, seconds) / time_loop : vec2(1.0, 0.0);
    vec4 sum = vec4(0.0);
    // A loop and not a branch, which software GL would run whether taken or not.
    for (int ago = 0; ago < (time_loop > 0.0 ? 2 : 1); ago++) {
        sum += (roughNoise(point - velocity * (seconds - float(ago) * time_loop)) - 0.5) * share[ago];
    }
    return 0.5 + sum / mix(1.0, length(share), min(length(velocity) * time_loop, 1.0));
}

vec4 driftingNoise(vec2 point, vec2 velocity) {
    return driftingNoise(point, velocity, seconds);
}
