// Sunlight seen in the air: marches from each surface toward the eye, through the shadow map.
#include "lib/fog.glsl"
#include "lib/frame.glsl"
#include "lib/noise.glsl"
#include "lib/ramps.glsl"
#include "lib/shadow.glsl"

struct Rays {
    float strength;
    float width;  // metres
    float height;  // metres over which the haze thins by a factor of e
    int steps;
    bool isAiry;  // shafts show only against shade, and come as fine streaks
};

// Gaps in the cloud that let light through, from 0 to 1. They run along the sun's rays as the camera sees them.
float shaftAt(sampler2D noise, Camera camera, Clock clock, Rays rays, vec3 toSun, vec2 texels) {
    vec2 along = normalize(acrossView(camera, toSun) + vec2(0.0, 1e-3));
    vec2 place = vec2(along.y * texels.x - along.x * texels.y, dot(along, texels)) / camera.texelsPerMetre;
    float stripes = driftingNoise(noise, clock, vec2(place.x / rays.width * 2.0, 11.5), vec2(0.03, 0.0)).g;
    float patches = valueNoise(noise, place / vec2(rays.width * 2.2, 17.0) + 83.0).b;
    if (rays.isAiry) {
        float streaks = valueNoise(noise, vec2(place.x / rays.width * 8.0, place.y / 30.0) + 41.0).r;
        return smoothstep(0.5, 0.56, stripes) * smoothstep(0.36, 0.7, patches) * smoothstep(0.42, 0.55, streaks);
    }
    return smoothstep(0.55, 0.57, stripes) * smoothstep(0.52, 0.8, patches);
}

// How much of the haze in front of a surface is sunlit, from 0 to 1. `jitter` is the share of a step to start at.
float sunlitHaze(sampler2D shadowMap, mat4 shadowMatrix, Camera camera, Fog fog, Rays rays, vec2 texels, float depth, float jitter) {
    vec3 world = fromTexels(camera, texels, depth), ray = viewRay(camera, texels);
    vec3 stride = ray / min(ray.y, -0.25) * 1.2 * rays.height / float(rays.steps);
    vec3 point = inShadowMap(shadowMatrix, world + stride * jitter, 1.0), onward = inShadowMap(shadowMatrix, stride, 0.0);
    float seen = 0.0, total = 0.0, density = 1.0, thinning = exp(-stride.y / rays.height);
    for (int index = 0; index < rays.steps; index++) {
        seen += density * shadowTest(shadowMap, point);
        total += density;
        point += onward;
        density *= min(thinning, 1.0);
    }
    return (1.0 - fogAt(camera, fog, world)) * seen / total;
}

// How well a shaft shows in front of a texel, as a factor. `shade` is the tones that it lacks for want of sunlight.
float againstShade(Rays rays, Surface here, float shade) {
    if (!rays.isAiry) return 1.0;
    if (here.kind == KIND_BILLBOARD) return 2.0 - 1.2 * smoothstep(2.0, 4.0, here.tone);
    return shade > 4.9 ? 0.0 : (here.normal.y > 0.5 ? 0.55 : 1.5) * smoothstep(1.0, 2.0, shade);  // beyond that are the codes for what glows
}

// Haze shows most against what is dark. It rises in steps that the palette holds, so only their edges dither.
vec3 behindHaze(sampler2D ramps, Rays rays, Surface here, vec3 colour, float haze) {
    float shift = rays.strength * haze * clamp(3.0 - 0.6 * here.tone, 0.6, 2.4), ramp = mod(here.ramp, RAMP_COUNT);
    if (rays.isAiry) shift = min(shift, 0.5 + rays.strength);  // any more, and a shaft is a solid bar
    float rise = here.kind == KIND_BILLBOARD || here.kind == KIND_DRAWN || ramp == RAMP_ROCK || ramp == RAMP_SOIL ? 1.0 : 0.5;
    shift = rise * (floor(shift / rise) + smoothstep(0.4, 0.75, fract(shift / rise)));
    return shifted(ramps, colour, here.ramp, here.tone, shift);
}
