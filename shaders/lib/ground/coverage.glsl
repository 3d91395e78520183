// Which materials lie at a place. The flat renderer in render/ has the twin of this and of turf.glsl.
#include "lib/ground/fields.glsl"

// The two materials that cover most.
struct Cover {
    float first;
    float second;
    float weight;  // the second's, from 0 to 0.5
};

float greatestOf(vec4 values) {
    return max(max(values.x, values.y), max(values.z, values.w));
}

// A weight and its material's number share one float, so that finding the greatest finds both.
Cover coverAt(sampler2DArray coverage, Land land, vec2 ground) {
    vec2 place = inCells(land, ground) / land.lastCorner;
    vec4 low = floor(textureLod(coverage, vec3(place, 0.0), 0.0) * 255.0 + 0.5);
    vec4 high = floor(textureLod(coverage, vec3(place, 1.0), 0.0) * 255.0 + 0.5);
    float rock = max(252.0 - dot(low + high, vec4(1.0)), 0.0) * 16.0 + MATERIAL_ROCK;
    low = low * 16.0 + vec4(0.0, 1.0, 2.0, 3.0);
    high = high * 16.0 + vec4(4.0, 5.0, 6.0, 7.0);
    float first = max(greatestOf(max(low, high)), rock);
    float second = max(greatestOf(max(low * step(low, vec4(first - 0.5)), high * step(high, vec4(first - 0.5)))), rock * step(rock, first - 0.5));
    vec2 weights = floor(vec2(first, second) / 16.0);
    return Cover(first - 16.0 * weights.x, second - 16.0 * weights.y, weights.y / max(weights.x + weights.y, 1.0));
}

// `mask` has a bit for each material.
bool isAmong(float material, float mask) {
    return (int(mask) & (1 << int(material))) != 0;
}
