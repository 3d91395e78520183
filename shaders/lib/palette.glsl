// Ordered dither between a colour's two nearest palette entries. The twin of world/palette.py.
uniform sampler2D palette;
uniform sampler3D palette_candidates;
uniform float look_pixel_chroma_weight;

// With plain RGB distance, dither speckles blue water with khaki of the same brightness.
vec4 matchingSpace(vec3 colour) {
    float brightness = dot(colour, LUMA);
    return vec4((colour - brightness) * sqrt(look_pixel_chroma_weight / 3.0), brightness);
}

struct Match {
    vec3 colour;
    float cost;
};

void consider(int entry, vec4 wanted, inout Match best, inout Match second) {
    vec3 colour = texelFetch(palette, ivec2(entry, 0), 0).rgb;
    vec4 error = matchingSpace(colour) - wanted;
    Match tried = Match(colour, dot(error, error));
    if (tried.cost < best.cost) {
        second = best;
        best = tried;
    } else if (tried.cost < second.cost) {
        second = tried;
    }
}

vec3 ditheredColour(vec3 colour, float threshold, float strength) {
    ivec3 cell = ivec3((colour * 255.0 + 0.5) * LOOKUP_SIZE / 256.0);
    ivec4 listed = ivec4(texelFetch(palette_candidates, cell, 0) * 255.0 + 0.5);
    vec4 wanted = matchingSpace(colour);
    Match best = Match(colour, 1e9), second = best;
    if (listed.x == listed.y) {
        for (int entry = 0; entry < textureSize(palette, 0).x; entry++) consider(entry, wanted, best, second);
    } else {
        consider(listed.x, wanted, best, second);
        consider(listed.y, wanted, best, second);
        consider(listed.z, wanted, best, second);
        consider(listed.w, wanted, best, second);
    }
    if (second.cost == 1e9 || best.cost < 1e-9) return best.colour;

    bool bestIsDarker = dot(best.colour, LUMA) <= dot(second.colour, LUMA);
    vec3 dark = bestIsDarker ? best.colour : second.colour, light = bestIsDarker ? second.colour : best.colour;
    vec4 span = matchingSpace(light) - matchingSpace(dark);
    float share = dot(wanted - matchingSpace(dark), span) / max(dot(span, span), 1e-12);
    return share > 0.5 + (threshold - 0.5) * strength ? light : dark;
}
