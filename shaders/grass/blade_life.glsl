// What grows at a root, and how it stands just now.
#include "grass/blade_struct.glsl"
#include "lib/camera.glsl"
#include "lib/clouds.glsl"
#include "lib/light.glsl"
#include "lib/shadow.glsl"
#include "lib/turf.glsl"
#include "lib/wind.glsl"
uniform sampler2D glades;  // how much of its height is cut
uniform vec4 wake_placing;
uniform vec3 camera_eye;
uniform float grass_radius;
uniform float grass_height;
uniform float grass_width;
uniform float grass_density;
uniform float grass_flowers;
uniform float grass_seed_heads;
uniform float grass_sheen;
uniform float grass_rate;
uniform float grass_flower_rate;
uniform float grass_foreshortening;
uniform float wind_sway;
uniform vec2 theme_grasses;

const float MOST_LEAN = radians(42.0), MOST_PUSH = radians(68.0);

float bladeShare(float material) {
    vec4 growing = vec4(MATERIAL_GRASS, MATERIAL_HEATH, MATERIAL_FOREST, MATERIAL_SNOW);
    return dot(vec4(equal(vec4(material), growing)), GROWS_GRASS);
}

// A low camera parts the grass too.
vec2 pushAt(vec3 root, vec2 wake) {
    vec3 fromEye = root - camera_eye;
    float parted = camera_convergence > 0.0 ? max(1.0 - length(fromEye) / 4.0, 0.0) : 0.0;
    vec2 push = wake + camera_right.xz * sign(dot(fromEye, camera_right)) * 2.0 * pow(parted, 1.4);
    return push / max(length(push), 1.0);
}

Blade bladeAt(vec2 ground, vec2 wake) {
    vec2 footing = footingAt(ground);
    vec3 root = vec3(ground.x, footing.x, ground.y);
    ivec2 name = ivec2(floor(ground * 997.0));
    vec4 luck = hashed(name + (name.yx >> 8)), random = hashed(name.yx + (name >> 7) + 61);

    Local local = localSettings(ground, random.a, 0.7);
    Material under = turf(root + vec3(random.r - 0.5, 0.0, random.g - 0.5), local);
    float share = painted(PAINT_GRASS_DENSITY, grass_density, ground) * bladeShare(under.index);
    share *= local.firstRamp > 0.0 ? theme_grasses.y : theme_grasses.x;
    float flowers = painted(PAINT_GRASS_FLOWERS, grass_flowers, ground) / 100.0 * float(under.ramp == RAMP_GROUND);
    bool isFlower = luck.g < flowers, isSeed = !isFlower && luck.g > 1.0 - grass_seed_heads / 100.0;

    float rim = length(ground) / grass_radius;
    float height = painted(PAINT_GRASS_HEIGHT, grass_height, ground) * (isFlower || isSeed ? 1.3 : 0.75 + 0.5 * luck.b);
    height *= (1.0 - rim * rim * rim) * (1.0 - textureLod(glades, ground * wake_placing.xy + wake_placing.zw, 0.0).r);
    if (footing.y < 0.5 || luck.r >= share || height < 0.04) height = 0.0;

    float time = stepped(isFlower ? grass_flower_rate : grass_rate, random.b), wind = windAt(ground, time);
    float idle = 0.16 * wind_sway * sin(6.2832 * fract(time * fitted(0.35 + 0.3 * random.r) + random.g));
    vec2 push = pushAt(root, wake), ahead = vec2(camera_right.z, -camera_right.x);
    float pushed = length(push), gust = wind * (1.0 - pushed);
    vec2 bend = wind_heading * gust * MOST_LEAN + push * MOST_PUSH;
    float shear = grass_foreshortening * (gust * dot(wind_heading, ahead) + 1.5 * dot(push, ahead));
    height *= cos(dot(bend, ahead)) * (1.0 - 0.35 * pushed);

    // The largest drawing that is no finer than the texels it will cover.
    float width = grass_width * (0.85 + 0.3 * luck.a), covered = width * texelsPerMetre(root);
    float level = clamp(ceil(2.0 * log2(CARD_SIDE / covered) - 0.3), 0.0, CARD_LEVELS - 1.0);
    float variant = isFlower ? TUFTS : isSeed ? TUFTS + 1.0 : floor(luck.a * 37.0 - TUFTS * floor(luck.a * 37.0 / TUFTS));

    float tone = (under.ramp == RAMP_GROUND ? under.tone : 2.5) + local.tone;
    tone += lightShift(groundNormal(ground), sunReaches(root + vec3(0.0, 0.15, 0.0)), cloudShadow(root));
    float sheen = grass_sheen * 2.0 * max(gust - 0.05, 0.0) - 1.9 * pushed;
    Blade blade;
    blade.root = vec4(root, height);
    blade.pose = vec4(dot(bend, camera_right.xz) + idle, clamp(shear, -0.7, 0.9), width, variant + 16.0 * level);
    blade.paint = vec4(tone, sheen, local.firstRamp + 0.5 * float(random.r > 0.45), local.dither);
    return blade;
}
