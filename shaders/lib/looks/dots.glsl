// The print's dots: the screen that shapes them, and the blur that smears them.

// `screen` is one dot, and tiles the print.
float screenThreshold(sampler2D screen, vec2 pixel) {
    return texelFetch(screen, ivec2(mod(pixel, vec2(textureSize(screen, 0)))), 0).r;
}

float ringSum(sampler2D screened, ivec2 middle, ivec2 offset) {
    ivec2 turned = ivec2(-offset.y, offset.x);
    return texelFetch(screened, middle + offset, 0).r + texelFetch(screened, middle - offset, 0).r
        + texelFetch(screened, middle + turned, 0).r + texelFetch(screened, middle - turned, 0).r;
}

// Soft areas are a defocused print, so that dots smear and never vanish. `own` is the red of `screened` at `middle`.
float blurredInk(sampler2D screened, ivec2 middle, float own, float spread) {
    float inner = ringSum(screened, middle, ivec2(spread + 0.5, 0)), outer = ringSum(screened, middle, ivec2(spread * 1.4142136 + 0.5));
    return (0.28 * own + 0.12 * inner + 0.06 * outer) * 255.0;
}
