// For each cell of the colour cube, its four nearest palette entries. The twin of `candidate_lookup`.
// The cube's slices of blue lie one above another.
uniform sampler2D palette;
uniform float look_pixel_chroma_weight;
out vec4 out_entries;

void main() {
    int side = int(LOOKUP_SIZE), row = int(gl_FragCoord.y), residents = 0;
    float width = 256.0 / LOOKUP_SIZE;
    vec3 centre = (vec3(int(gl_FragCoord.x), row & (side - 1), row / side) * width + (width - 1.0) / 2.0) / 255.0;
    // A positive float sorts as its bits do, so a cost can carry its entry in its lowest byte.
    ivec4 nearest = ivec4(0x7f000000);
    for (int entry = 0; entry < textureSize(palette, 0).x; entry++) {
        vec3 error = texelFetch(palette, ivec2(entry, 0), 0).rgb - centre;
        float brightness = dot(error, LUMA);
        vec3 chroma = error - brightness;
        float cost = dot(chroma, chroma) * look_pixel_chroma_weight / 3.0 + brightness * brightness;
        bool isResident = max(max(abs(error.r), abs(error.g)), abs(error.b)) < width / 2.0 / 255.0;
        residents += int(isResident);
        int ranked = (isResident ? 0 : floatBitsToInt(cost) & ~255) | entry;
        nearest = min(nearest, max(ivec4(0, nearest.xyz), ivec4(ranked)));
    }
    // A crowded cell names one entry throughout, which means that all must be tried.
    out_entries = residents >= 3 ? vec4(0.0) : vec4(nearest & 255) / 255.0;
}
