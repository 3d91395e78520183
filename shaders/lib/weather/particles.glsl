// Rain, snow, leaves, fireflies, smoke and sparks. Each is a formula of its seed and the time, and repeats with the loop.
#include "lib/frame.glsl"
#include "lib/noise.glsl"

struct Particle {
    vec3 offset;  // metres from its source
    vec2 size;  // in texels at the sprites' zoom; 0 for none
    float slant;  // texels to the right for each one up
    float tone;
    float fading;  // the share of it that has thinned away
};

// One life of a particle.
struct Life {
    float age;  // from 0 to 1
    vec4 random;
    float rank;  // it shows once the amount passes this
};

// In a loop shorter than a life, up to `most` slots share one path, and each takes over where the last has got to.
Life lifeOf(sampler2D noise, Clock clock, ivec2 seed, int slot, float seconds, float most) {
    float sharing = clock.loop > 0.0 ? clamp(exp2(ceil(log2(0.75 * seconds / clock.loop))), 1.0, most) : 1.0;
    float path = floor((float(slot) + 0.5) / sharing), rate = fitted(clock, sharing / seconds);
    seed += int(path) * ivec2(41, 97);
    vec4 own = hashed(noise, seed);
    float lived = (clock.seconds * rate + float(slot) - path * sharing) / sharing + own.r;
    float lives = sharing > 1.0 ? 1.0 : clock.loop > 0.0 ? floor(rate * clock.loop + 0.5) : NOISE_SIZE;
    return Life(fract(lived), hashed(noise, seed.yx + 19 + int(mod(floor(lived) + 0.5, lives)) * ivec2(13, 29)), own.g);
}

// `wind` is metres a second, and `across` is the part of that toward the picture's right.
Particle raindrop(Life life, vec2 wind, float across) {
    float left = 1.0 - life.age;
    return Particle(vec3(-wind * left * 1.3, left * 14.0).xzy, vec2(1.0, 4.0 + 4.0 * life.random.b), -across * 0.11, 2.1 + life.random.a, 0.0);
}

Particle snowflake(Life life, vec2 wind) {
    float left = 1.0 - life.age;
    vec2 wobble = 0.35 * sin(6.2832 * (3.0 * life.age + life.random.ba));
    return Particle(vec3(wobble - wind * left * 1.6, left * 11.0).xzy, vec2(life.random.b > 0.72 ? 2.0 : 1.0), 0.0, 4.0 + step(0.5, life.random.a), 0.0);
}

// It swings from side to side, and turns over as it does.
Particle leaf(Life life, vec2 wind) {
    float left = 1.0 - life.age, swing = 6.2832 * (3.0 * life.age + life.random.b), level = cos(swing);
    vec3 offset = vec3(0.5 * sin(swing) * vec2(1.0, -0.7) - wind * left * 2.6, left * 6.0 - 0.15 * level * level).xzy;
    vec2 size = abs(level) > 0.75 ? vec2(3.0, 1.0) : abs(level) > 0.3 ? vec2(2.0, 2.0) : vec2(1.0, 2.0);
    return Particle(offset, size, level > 0.0 ? 1.0 : -1.0, 3.0 + step(0.0, level) + step(0.8, life.random.a), 0.0);
}

Particle firefly(Life life) {
    vec3 wander = sin(6.2832 * (life.age * vec3(0.7, 1.3, 0.9) + life.random.bag)) * vec3(0.7, 0.3, 0.7);
    float glow = sin(3.1416 * life.age) - 0.25 * sin(25.0 * life.age + 6.0 * life.random.r);
    return Particle(wander + vec3(0.0, 0.7 + 1.3 * life.random.a, 0.0), vec2(step(0.35, glow)), 0.0, step(0.8, glow), 0.0);
}

Particle puff(Life life, vec2 wind, float size) {
    float age = life.age;
    vec2 curl = (life.random.rg - 0.5) * 1.1 * age + 0.22 * age * sin(9.0 * age + vec2(0.0, 2.0));
    vec3 offset = vec3(curl + wind * 1.5 * age * age, 5.2 * age * (1.0 - 0.3 * age)).xzy * size;
    float width = (3.0 + 9.0 * sqrt(age)) * (0.65 + 0.5 * life.random.b) * size * (1.0 - 0.5 * smoothstep(0.7, 1.0, age));
    return Particle(offset, vec2(width), 0.0, 2.4 + 0.9 * life.random.a, smoothstep(0.3, 1.05, age));
}

Particle ember(Life life, vec2 wind, float size) {
    float age = life.age, height = 1.2 + 1.8 * life.random.b;
    vec2 curl = (life.random.rg - 0.5) * (0.4 + 1.2 * age) + 0.2 * age * sin(6.2832 * (2.0 * age + life.random.ba));
    return Particle(vec3(curl + wind * 0.4 * age * age, height * age).xzy * size, vec2(step(age, 0.55 + 0.45 * life.random.a)), 0.0, 1.0 - floor(age * 3.0), 0.0);
}

Particle sparkle(Life life, float size) {
    float swell = sin(3.1416 * min(life.age * 2.2, 1.0));
    vec3 offset = ((life.random.rgb - 0.5) * 2.4 + vec3(0.0, 0.5 * life.age, 0.0)) * size;
    return Particle(offset, vec2(swell < 0.2 ? 0.0 : swell < 0.7 ? 1.0 : life.random.a > 0.6 && swell > 0.92 ? 5.0 : 3.0), 0.0, 1.0, 0.0);
}
