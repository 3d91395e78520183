// From 0 to 1. `cell` is on the camera's grid: indexed by the screen, the pattern would crawl in a pan.
float ditherThreshold(sampler2D pattern, ivec2 cell) {
    return texelFetch(pattern, cell & (int(PATTERN_SIZE) - 1), 0).r;
}

// The dither's strength for a texel that edges moved by `shift`. A dithered line one texel wide is a dotted line.
float ditherOffEdges(float strength, float shift) {
    return shift == 0.0 ? strength : 0.0;
}
