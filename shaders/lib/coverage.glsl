// Which materials lie at a place. render/flat/ground.py is the twin of this and of turf.glsl.
#include "lib/fields.glsl"
uniform sampler2DArray ground_coverage;

struct Cover {
    float first;
    float second;
    float share;  // the second's
};

float greatest(vec4 values) {
    return max(max(values.x, values.y), max(values.z, values.w));
}

// A weight and its material's number share one float, so that finding the greatest finds both.
Cover coverAt(vec2 ground) {
    vec2 place = inCells(ground) / lastCorner();
    vec4 low = floor(textureLod(ground_coverage, vec3(place, 0.0), 0.0) * 255.0 + 0.5);
    vec4 high = floor(textureLod(ground_coverage, vec3(place, 1.0), 0.0) * 255.0 + 0.5);
    float rock = max(252.0 - dot(low + high, vec4(1.0)), 0.0) * 16.0 + MATERIAL_ROCK;
    low = low * 16.0 + vec4(0.0, 1.0, 2.0, 3.0);
    high = high * 16.0 + vec4(4.0, 5.0, 6.0, 7.0);
    float first = max(greatest(max(low, high)), rock);
    float second = max(greatest(max(low * step(low, vec4(first - 0.5)), high * step(high, vec4(first - 0.5)))), rock * step(rock, first - 0.5));
    vec2 weights = floor(vec2(first, second) / 16.0);
    return Cover(first - 16.0 * weights.x, second - 16.0 * weights.y, weights.y / max(weights.x + weights.y, 1.0));
}

// `materials` has a bit for each.
bool isAmong(float material, float materials) {
    return (int(materials) & (1 << int(material))) != 0;
}
