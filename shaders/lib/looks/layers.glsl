// Stacks the scene, the sky behind it and the overlays on it, and enlarges their texels to whole pixels.
struct Upscale {
    float scale;  // pixels to a texel
    vec2 shift;  // pixels that the camera's snap left over, which move only the scene
    vec2 regionOffset;  // where the part being drawn lies in the whole picture
};

// In floats, and through the sampler: software GL divides integers one at a time, and checks each texelFetch.
vec2 placeIn(sampler2D layer, Upscale upscale, vec2 pixel) {
    return pixel / (upscale.scale * vec2(textureSize(layer, 0)));
}

vec3 upscaledScene(sampler2D scene, sampler2D backdrop, Upscale upscale, vec2 pixel) {
    vec4 colour = textureLod(scene, placeIn(scene, upscale, pixel + upscale.shift), 0.0);
    if (colour.a < 0.5) colour = textureLod(backdrop, fract(placeIn(backdrop, upscale, pixel + upscale.regionOffset)), 0.0);
    return colour.rgb;
}

// With a palette they are never blended, which would make colours outside it.
vec3 underOverlays(sampler2D overlays, Upscale upscale, bool hasPalette, vec2 pixel, vec3 colour) {
    vec4 over = textureLod(overlays, placeIn(overlays, upscale, pixel + upscale.regionOffset), 0.0);
    return mix(colour, over.rgb, hasPalette ? step(0.5, over.a) : over.a);
}

// The same stack for a print, whose scene holds a grey and a sharpness.
vec2 greyAndSharpness(sampler2D scene, sampler2D overlays, Upscale upscale, float skyGrey, vec2 pixel) {
    vec4 texel = texelFetch(scene, ivec2((pixel + upscale.shift) / upscale.scale), 0);
    vec4 over = texelFetch(overlays, clamp(ivec2((pixel + upscale.regionOffset) / upscale.scale), ivec2(0), textureSize(overlays, 0) - 1), 0);
    return mix(texel.a < 0.5 ? vec2(skyGrey, 0.6) : texel.rg, vec2(dot(over.rgb, LUMA), 1.0), over.a);
}
