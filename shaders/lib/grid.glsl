// Patterns are indexed by the world's texel grid. Indexed by the screen, they would crawl in a pan.
uniform ivec2 grid_origin;
uniform sampler2D dither_pattern;

ivec2 gridCell(vec2 fragment) {
    return ivec2(fragment) + grid_origin;
}

float ditherThreshold(ivec2 cell) {
    return texelFetch(dither_pattern, cell & (int(PATTERN_SIZE) - 1), 0).r;
}
