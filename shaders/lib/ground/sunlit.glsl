// Puts the ground under the sun. Nothing here depends on time, so a still view can store the result.
#include "lib/clouds.glsl"
#include "lib/ground/covering.glsl"
#include "lib/ground/sample.glsl"
#include "lib/light.glsl"
#include "lib/shadow.glsl"

// `grey` is from albedo.glsl, and matters only in a print.
GroundSample sampleGround(sampler2D shadowMap, Camera camera, Sunlight sun, Clouds clouds, vec3 world, Covering covering, float grey) {
    float sunlit = sunReaches(shadowMap, sun.shadowMatrix, shadowProbe(camera, world, covering.offSurface));
    vec2 rows = covering.local.firstRamp + vec2(covering.first.ramp, covering.second.ramp);
    float shift = min(lightShift(sun, covering.normal, sunlit, 0.0), covering.mostLight);
    return GroundSample(
        world, covering.normal, towardClouds(clouds, covering.offSurface), rows, vec2(covering.first.tone, covering.second.tone),
        covering.weight, grey, covering.isCliff, shift,
        covering.local.dither, covering.local.outline
    );
}
