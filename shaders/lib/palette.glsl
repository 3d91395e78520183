// Ordered dither between a colour's two nearest palette entries. The twin of world/colour/palette_dither.py.
// The Godot export is made from this file, so it has no structs and no implicit conversions.
uniform sampler2D palette;
uniform sampler3D palette_candidates;
uniform float look_pixel_chroma_weight;

// With plain RGB distance, dither speckles blue water with khaki of the same brightness.
vec4 matchingSpace(vec3 colour) {
    float brightness = dot(colour, LUMA);
    return vec4((colour - brightness) * sqrt(look_pixel_chroma_weight / 3.0), brightness);
}

// A match is a colour, with its cost as the fourth part.
void consider(int entry, vec4 wanted, inout vec4 best, inout vec4 second) {
    vec3 colour = texelFetch(palette, ivec2(entry, 0), 0).rgb;
    vec4 error = matchingSpace(colour) - wanted;
    vec4 tried = vec4(colour, dot(error, error));
    if (tried.w < best.w) {
        second = best;
        best = tried;
    } else if (tried.w < second.w) {
        second = tried;
    }
}

vec3 ditheredColour(vec3 colour, float threshold, float strength) {
    ivec3 cell = ivec3((colour * 255.0 + 0.5) * LOOKUP_SIZE / 256.0);
    ivec4 listed = ivec4(texelFetch(palette_candidates, cell, 0) * 255.0 + 0.5);
    vec4 wanted = matchingSpace(colour);
    vec4 best = vec4(colour, 1e9), second = best;
    if (listed.x == listed.y) {
        for (int entry = 0; entry < textureSize(palette, 0).x; entry++) consider(entry, wanted, best, second);
    } else {
        consider(listed.x, wanted, best, second);
        consider(listed.y, wanted, best, second);
        consider(listed.z, wanted, best, second);
        consider(listed.w, wanted, best, second);
    }
    if (second.w == 1e9 || best.w < 1e-9) return best.rgb;

    bool bestIsDarker = dot(best.rgb, LUMA) <= dot(second.rgb, LUMA);
    vec3 darker = bestIsDarker ? best.rgb : second.rgb, lighter = bestIsDarker ? second.rgb : best.rgb;
    vec4 span = matchingSpace(lighter) - matchingSpace(darker);
    float share = dot(wanted - matchingSpace(darker), span) / max(dot(span, span), 1e-12);
    return share > 0.5 + (threshold - 0.5) * strength ? lighter : darker;
}
