// Gusts, with no simulation: the product of two scrolling noises, turned either way so that it never seems to tile.
#include "lib/noise.glsl"
#include "lib/paint.glsl"
uniform vec2 wind_heading;
uniform float wind_strength;
uniform float wind_gust_speed;
uniform float wind_gust_size;
uniform float wind_shelter;

const mat2 TEN_DEGREES = mat2(0.9848, 0.1736, -0.1736, 0.9848);
const vec2 FRONTS = vec2(1.7, 0.6);  // gusts are broader than they are deep, so that they come as waves

// From -1 to 1, positive downwind.
float windAt(vec2 ground, float time) {
    vec2 place = vec2(dot(ground, wind_heading), dot(ground, vec2(-wind_heading.y, wind_heading.x))) / wind_gust_size;
    vec2 velocity = vec2(wind_gust_speed / wind_gust_size, 0.0);
    float first = driftingNoise(FRONTS * (TEN_DEGREES * place), FRONTS * (TEN_DEGREES * velocity), time).r;
    float second = driftingNoise(FRONTS * (place * TEN_DEGREES) * 0.83 + 71.0, FRONTS * (velocity * TEN_DEGREES) * 0.72, time).g;
    float shelter = painted(PAINT_WIND_SHELTER, wind_shelter, ground);
    return clamp(first * second * 3.6 - 0.62, -1.0, 1.0) * wind_strength * (1.0 - shelter);
}

vec3 windColour(float wind) {
    return mix(vec3(0.13, 0.15, 0.19), wind > 0.0 ? vec3(0.95, 0.97, 1.0) : vec3(0.75, 0.35, 0.15), abs(wind));
}
