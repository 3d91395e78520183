// Puts a sample of ground under this moment's clouds.
#include "lib/clouds.glsl"
#include "lib/grade.glsl"
#include "lib/ground/sample.glsl"
#include "lib/surfaces/lit.glsl"

LitSurface shadeGround(sampler2D noise, sampler2D ramps, Clock clock, Clouds clouds, float grade, bool isGrey, GroundSample ground) {
    float cloud = cloudAt(noise, clock, clouds, ground.overhead);
    vec2 tones = clamp(ground.tones + max(ground.shift - cloud, -SHADE_TONES), LOWEST_TONE, HIGHEST_TONE);
    vec3 colour = mix(rampColour(ramps, ground.rows.x, tones.x), rampColour(ramps, ground.rows.y, tones.y), ground.weight);
    colour = groundGrade(colour, grade);
    if (isGrey) colour = vec3(ground.grey * (ground.isCliff ? 0.27 + 0.08 * tones.x : 1.0 - 0.22 * cloud));
    return LitSurface(colour, ground.rows.x, tones.x, ground.world, ground.normal, KIND_SOLID, GROUND_OBJECT, ground.dither, ground.outline, min(ground.tones.x, HIGHEST_TONE) - tones.x);
}
