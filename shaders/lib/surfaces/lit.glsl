// What every kind of surface is shaded into.
#include "lib/local.glsl"
#include "lib/ramps.glsl"

// A surface under the sun and the clouds, before lamps and fog.
struct LitSurface {
    vec3 colour;
    float row;  // of the ramp table, or NO_RAMP
    float tone;
    vec3 world;
    vec3 normal;
    float kind;  // a KIND_ constant
    float object;  // its id
    float dither;
    float outline;
    float shade;  // tones that it lacks for want of sunlight, which a lamp can give back
};

// One whose colour is a tone on a ramp of the local theme. `shift` is what light adds to that.
LitSurface onRamp(sampler2D ramps, Local local, float ramp, float tone, float shift, vec3 world, vec3 normal, float kind, float object) {
    float row = local.firstRamp + ramp, held = clamp(tone + shift, LOWEST_TONE, HIGHEST_TONE);
    return LitSurface(rampColour(ramps, row, held), row, held, world, normal, kind, object, local.dither, local.outline, shift < 0.0 ? max(tone - held, 0.0) : min(tone - held, 0.0));
}
