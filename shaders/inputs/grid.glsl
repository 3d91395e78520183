#include "lib/looks/dither.glsl"
uniform ivec2 grid_origin;
uniform sampler2D dither_pattern;

// A fragment's place in patterns. They follow the camera's grid, or they would crawl in a pan.
ivec2 getCell(vec2 fragment) {
    return ivec2(fragment) + grid_origin;
}

float getThreshold(vec2 fragment) {
    return ditherThreshold(dither_pattern, getCell(fragment));
}
