// How far sunlight moves a surface along its ramp.
#include "lib/bands.glsl"
#include "lib/ramps.glsl"

struct Sunlight {
    vec3 direction;  // toward the sun
    vec3 bandDirection;  // the same, but never so low that level ground falls into shade
    float presence;  // 0 at night and 1 by day
    float shadowStrength;
    float strength;
    float ambient;  // tones added to the shade
    mat4 shadowMatrix;  // from the world to the shadow map's clip space
    Bands bands;
};

// `sunlit` is 0 in a cast shadow, and `cloud` is 1 in a cloud's.
float lightShift(Sunlight sun, vec3 normal, float sunlit, float cloud) {
    float level = bandLevel(sun.bands, dot(normal, sun.bandDirection) + BOUNCE * (1.0 - normal.y)) * mix(0.5, 1.0, sun.presence);
    // With no sun, a little of its direction remains, or forms could not be read.
    level *= mix(AMBIENT_FORM, mix(1.0, sunlit, sun.shadowStrength * sun.presence), sun.strength);
    float shift = toneShift(level) + sun.ambient * (1.0 - level * sun.strength);
    return max((sun.bands.softness > 0.0 ? shift : settled(shift)) - cloud, sun.ambient - SHADE_TONES);
}
