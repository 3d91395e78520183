// Ordered dither between a colour's two nearest palette entries. The twin of world/colour/palette_dither.py.
// The Godot export is made from this file, so it has no structs and no implicit conversions.

// With plain RGB distance, dither speckles blue water with khaki of the same brightness.
vec4 matchingSpace(float chromaWeight, vec3 colour) {
    float brightness = dot(colour, LUMA);
    return vec4((colour - brightness) * sqrt(chromaWeight / 3.0), brightness);
}

// A match is a colour, with its cost as the fourth part.
void consider(sampler2D palette, float chromaWeight, int entry, vec4 wanted, inout vec4 best, inout vec4 second) {
    vec3 colour = texelFetch(palette, ivec2(entry, 0), 0).rgb;
    vec4 error = matchingSpace(chromaWeight, colour) - wanted;
    vec4 tried = vec4(colour, dot(error, error));
    if (tried.w < best.w) {
        second = best;
        best = tried;
    } else if (tried.w < second.w) {
        second = tried;
    }
}

// `candidates` lists the four entries worth trying for each cell of the colour cube. One entry twice means all of them.
vec3 ditheredColour(sampler2D palette, sampler3D candidates, float chromaWeight, vec3 colour, float threshold, float strength) {
    ivec3 cell = ivec3((colour * 255.0 + 0.5) * LOOKUP_SIZE / 256.0);
    ivec4 listed = ivec4(texelFetch(candidates, cell, 0) * 255.0 + 0.5);
    vec4 wanted = matchingSpace(chromaWeight, colour);
    vec4 best = vec4(colour, 1e9), second = best;
    if (listed.x == listed.y) {
        for (int entry = 0; entry < textureSize(palette, 0).x; entry++) consider(palette, chromaWeight, entry, wanted, best, second);
    } else {
        consider(palette, chromaWeight, listed.x, wanted, best, second);
        consider(palette, chromaWeight, listed.y, wanted, best, second);
        consider(palette, chromaWeight, listed.z, wanted, best, second);
        consider(palette, chromaWeight, listed.w, wanted, best, second);
    }
    if (second.w == 1e9 || best.w < 1e-9) return best.rgb;

    bool bestIsDarker = dot(best.rgb, LUMA) <= dot(second.rgb, LUMA);
    vec3 darker = bestIsDarker ? best.rgb : second.rgb, lighter = bestIsDarker ? second.rgb : best.rgb;
    vec4 span = matchingSpace(chromaWeight, lighter) - matchingSpace(chromaWeight, darker);
    float along = dot(wanted - matchingSpace(chromaWeight, darker), span) / max(dot(span, span), 1e-12);
    return along > 0.5 + (threshold - 0.5) * strength ? lighter : darker;
}
