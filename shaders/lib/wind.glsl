// Gusts, with no simulation: the product of two scrolling noises, turned either way so that it never seems to tile.
#include "lib/noise.glsl"
#include "lib/paint.glsl"

struct Wind {
    vec2 heading;
    float strength;
    float gustSpeed;
    float gustSize;
    Paintable shelter;
    float poseRate;  // poses a second of what it sways; 0 is smooth
};

const mat2 TEN_DEGREES = mat2(0.9848, 0.1736, -0.1736, 0.9848);
const vec2 FRONTS = vec2(1.7, 0.6);  // gusts are broader than they are deep, so that they come as waves

// From -1 to 1, positive downwind.
float windAt(sampler2D noise, sampler2DArray paint, Clock clock, Wind wind, vec2 ground) {
    vec2 place = vec2(dot(ground, wind.heading), dot(ground, vec2(-wind.heading.y, wind.heading.x))) / wind.gustSize;
    vec2 velocity = vec2(wind.gustSpeed / wind.gustSize, 0.0);
    float first = driftingNoise(noise, clock, FRONTS * (TEN_DEGREES * place), FRONTS * (TEN_DEGREES * velocity)).r;
    float second = driftingNoise(noise, clock, FRONTS * (place * TEN_DEGREES) * 0.83 + 71.0, FRONTS * (velocity * TEN_DEGREES) * 0.72).g;
    float shelter = painted(paint, wind.shelter, ground);
    return clamp(first * second * 3.6 - 0.62, -1.0, 1.0) * wind.strength * (1.0 - shelter);
}

// For the views that show the wind itself.
vec3 windColour(float gust) {
    return mix(vec3(0.13, 0.15, 0.19), gust > 0.0 ? vec3(0.95, 0.97, 1.0) : vec3(0.75, 0.35, 0.15), abs(gust));
}
