// Which swatch a colour belongs to, and how that is shown. world/scene/styles.py makes both tables.
struct Swatch {
    float ramp;  // or NO_RAMP, to keep the colour
    float tone;  // not yet a whole one
    float outline;
    float dither;
};

vec3 toOklab(vec3 linear) {
    vec3 cones = pow(max(linear * mat3(TO_CONES_0, TO_CONES_1, TO_CONES_2), 1e-9), vec3(1.0 / 3.0));
    return cones * mat3(TO_OKLAB_0, TO_OKLAB_1, TO_OKLAB_2);
}

// The twin of `swatch_at` in world/colour/swatches.py.
ivec2 swatchCell(vec3 oklab) {
    vec2 tint = oklab.yz / (oklab.x + TINT_FLOOR);
    vec2 cell = floor(clamp((sign(tint) * sqrt(abs(tint) / TINT_REACH) + 1.0) / 2.0 * TINT_CELLS, 0.0, TINT_CELLS - 1.0));
    return ivec2(cell.x + cell.y * TINT_CELLS, clamp(oklab.x * LIGHT_CELLS, 0.0, LIGHT_CELLS - 1.0));
}

// `style` is a row of the styles, and a pack's place in the lookup, which is negative if it has no swatches.
Swatch swatchOf(sampler2D lookup, sampler2D styles, vec2 style, vec3 linear) {
    if (style.y < 0.0) return Swatch(NO_RAMP, 0.0, 1.0, 1.0);
    vec3 oklab = toOklab(linear);
    float index = texelFetch(lookup, swatchCell(oklab) + ivec2(0, style.y * LIGHT_CELLS), 0).r * 255.0 + 0.5;
    vec4 shown = texelFetch(styles, ivec2(index, style.x), 0);
    return Swatch(shown.x, shown.y + oklab.x / TONE_LIGHTNESS, shown.z, shown.w);
}
