// How a blade stands just now, and the light at its root.
#include "lib/camera.glsl"
#include "lib/clouds.glsl"
#include "lib/grass/blade.glsl"
#include "lib/grass/growth.glsl"
#include "lib/light.glsl"
#include "lib/shadow.glsl"
#include "lib/wind.glsl"

struct GrassMotion {
    float sway;  // with no gust
    float flowerRate;  // poses a second, in place of the wind's
    float foreshortening;
    float sheen;  // how much paler a gust turns a blade
    float furrow;  // how far a wake is drawn as a lane, and not as each blade's shade
};

const float MOST_LEAN = radians(42.0), MOST_PUSH = radians(68.0);

// Adds a low camera, which parts the grass too, to the push of movers. The result is no longer than 1.
vec2 pushAt(Camera camera, vec3 eye, vec3 root, vec2 wake) {
    vec3 fromEye = root - eye;
    float parted = camera.convergence > 0.0 ? max(1.0 - length(fromEye) / 4.0, 0.0) : 0.0;
    vec2 push = wake + camera.right.xz * sign(dot(fromEye, camera.right)) * 2.0 * pow(parted, 1.4);
    return push / max(length(push), 1.0);
}

// The whole blade is lit as the ground at its root is.
float bladeShift(sampler2D noise, sampler2DArray fields, sampler2D shadowMap, Clock clock, Sunlight sun, Clouds clouds, Land land, vec3 root) {
    float sunlit = sunReaches(shadowMap, sun.shadowMatrix, root + vec3(0.0, 0.15, 0.0));
    return lightShift(sun, groundNormal(fields, land, root.xz), sunlit, cloudShadow(noise, clock, clouds, root));
}

Blade posedBlade(
    sampler2D noise, sampler2DArray paint,
    Camera camera, Clock clock, Wind wind, GrassMotion motion, Growth growth, vec2 push, bool isInWake, float shift
) {
    vec4 random = growth.random;
    Clock posed = stepped(clock, growth.isFlower ? motion.flowerRate : wind.poseRate, random.b);
    float idle = 0.16 * motion.sway * oscillation(posed, 0.35 + 0.3 * random.r, random.g);
    float pushed = length(push), gust = windAt(noise, paint, posed, wind, growth.root.xz) * (1.0 - pushed);
    // Blades stay fairly upright in a furrow. Laid flat, they would bare the turf, and the lane would be specks.
    float furrow = motion.furrow * float(isInWake);
    push *= 1.0 - 0.3 * furrow;
    vec2 bend = wind.heading * gust * MOST_LEAN + push * MOST_PUSH, ahead = vec2(camera.right.z, -camera.right.x);
    float shear = motion.foreshortening * (gust * dot(wind.heading, ahead) + 1.5 * dot(push, ahead));
    float height = growth.height * (cos(dot(bend, ahead)) * (1.0 - (0.35 + 0.22 * furrow) * pushed));

    // The largest drawing that is no finer than the texels it will cover.
    float covered = growth.width * texelsPerMetreAt(camera, growth.root);
    float level = clamp(ceil(2.0 * log2(CARD_SIDE / covered) - 0.3), 0.0, CARD_LEVELS - 1.0);

    float sheen = motion.sheen * 2.0 * max(gust - 0.05, 0.0) - 1.9 * pushed * (1.0 - furrow);
    return Blade(
        vec4(growth.root, height),
        vec4(dot(bend, camera.right.xz) + idle, clamp(shear, -0.7, 0.9), growth.width, growth.variant + 16.0 * level),
        vec4(growth.tone + shift, sheen, growth.local.firstRamp + 0.5 * float(random.r > 0.45), growth.local.dither + 2.0 * floor(max(-2.0 * shift, 0.0)))
    );
}
