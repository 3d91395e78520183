// The halftone. world/colour/halftone.py makes the tables, and the flat renderer in render/ has the twin.
// The Godot export is made from this file, so it has no structs and no implicit conversions.
// Throughout, `pixel` is measured from the print's lower left corner, and `size` is the print's, in pixels.

// The twin of `grain_table`.
float grainAt(ivec2 pixel) {
    int side = int(GRAIN_SIDE), mask = side * side - 1;
    int code = (pixel.y & (side - 1)) * side + (pixel.x & (side - 1));
    code = ((code ^ (code >> int(GRAIN_SHIFT))) * int(GRAIN_MIXERS.x)) & mask;
    code = ((code ^ (code >> int(GRAIN_SHIFT))) * int(GRAIN_MIXERS.y)) & mask;
    code = ((code ^ (code >> int(GRAIN_SHIFT))) * int(GRAIN_MIXERS.z)) & mask;
    return (float(code) + 0.5) / float(side * side) - 0.5;
}

// From 0 to 1 along the inks. Everything that darkens comes before the screen, so that it moves down their ramp.
float printTone(sampler2D tones, float grainAmount, float vignetteAmount, vec2 size, vec2 pixel, float grey) {
    vec2 place = pixel / size * 2.0 - 1.0;
    float tone = texelFetch(tones, ivec2(int(grey * 255.0 + 0.5), 0), 0).r + grainAmount * grainAt(ivec2(floor(pixel)));
    return clamp(tone * (1.0 - vignetteAmount * smoothstep(0.25, 2.0, dot(place, place))), 0.0, 1.0);
}

// The number of the ink that a pixel takes, given the screen's threshold there.
float screenedInk(sampler2D inks, float tone, float threshold) {
    return floor(tone * float(textureSize(inks, 0).x - 1) + threshold);
}

// In pixels, up to `blur`.
float blurSpread(float blur, float softness, float sharpness) {
    return blur * (1.0 - smoothstep(SHARPNESS_EDGES.x, SHARPNESS_EDGES.y, sharpness - softness));
}

// A blurred `ink` lies between two. The tint goes over the finished picture: in the ramp, it would turn shadows purple.
vec3 printColour(sampler2D inks, float tint, float cornerRadius, vec2 size, vec2 pixel, float ink) {
    vec2 place = pixel / size;
    int last = textureSize(inks, 0).x - 1, below = min(int(ink + 1e-4), last);
    vec3 colour = mix(texelFetch(inks, ivec2(below, 0), 0).rgb, texelFetch(inks, ivec2(min(below + 1, last), 0), 0).rgb, ink - float(below));
    colour += tint * (0.8 * place.x - 0.6 * (1.0 - place.y) + 0.3) * vec3(1.0, 0.0, -0.55);
    vec2 beyond = abs(pixel - size / 2.0) - size / 2.0 + cornerRadius;
    return length(max(beyond, 0.0)) > cornerRadius ? vec3(0.0) : colour;
}
