// The halftone. The twin of render/flat/printing.py; world/colour/halftone.py makes the tables.
// The Godot export is made from this file, so it has no structs and no implicit conversions.
uniform sampler2D print_tones;
uniform sampler2D print_screen;
uniform sampler2D print_inks;
uniform vec4 print_frame;  // its lower left and its size, in pixels
uniform float print_grain_amount;
uniform float print_vignette;
uniform float print_corner;
uniform float print_blur;
uniform float print_softening;
uniform float look_print_tint;

// The twin of `grain_table`.
float grainAt(ivec2 pixel) {
    int side = int(GRAIN_SIDE), mask = side * side - 1;
    int code = (pixel.y & (side - 1)) * side + (pixel.x & (side - 1));
    code = ((code ^ (code >> int(GRAIN_SHIFT))) * int(GRAIN_MIXERS.x)) & mask;
    code = ((code ^ (code >> int(GRAIN_SHIFT))) * int(GRAIN_MIXERS.y)) & mask;
    code = ((code ^ (code >> int(GRAIN_SHIFT))) * int(GRAIN_MIXERS.z)) & mask;
    return (float(code) + 0.5) / float(side * side) - 0.5;
}

// Which ink a pixel takes. Everything that darkens comes before the screen, so that it moves down the ramp.
float inkAt(vec2 pixel, float grey) {
    vec2 inFrame = pixel - print_frame.xy, place = inFrame / print_frame.zw * 2.0 - 1.0;
    float tone = texelFetch(print_tones, ivec2(int(grey * 255.0 + 0.5), 0), 0).r;
    tone += print_grain_amount * grainAt(ivec2(floor(inFrame)));
    tone *= 1.0 - print_vignette * smoothstep(0.25, 2.0, dot(place, place));
    float threshold = texelFetch(print_screen, ivec2(mod(inFrame, vec2(textureSize(print_screen, 0)))), 0).r;
    return floor(clamp(tone, 0.0, 1.0) * float(textureSize(print_inks, 0).x - 1) + threshold);
}

// In pixels.
float blurSpread(float sharpness) {
    return print_blur * (1.0 - smoothstep(SHARPNESS_EDGES.x, SHARPNESS_EDGES.y, sharpness - print_softening));
}

// Warmth goes over the finished picture. In the ramp, it would turn shadows purple.
vec3 finished(vec2 pixel, float ink) {
    vec2 inFrame = pixel - print_frame.xy, place = inFrame / print_frame.zw;
    int last = textureSize(print_inks, 0).x - 1, below = min(int(ink + 1e-4), last);
    vec3 colour = mix(texelFetch(print_inks, ivec2(below, 0), 0).rgb, texelFetch(print_inks, ivec2(min(below + 1, last), 0), 0).rgb, ink - float(below));
    colour += look_print_tint * (0.8 * place.x - 0.6 * (1.0 - place.y) + 0.3) * vec3(1.0, 0.0, -0.55);
    vec2 beyond = abs(inFrame - print_frame.zw / 2.0) - print_frame.zw / 2.0 + print_corner;
    return length(max(beyond, 0.0)) > print_corner ? vec3(0.0) : colour;
}
