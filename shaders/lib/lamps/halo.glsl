// The light that spills round what glows. The nearest such texel is found along rows, and then along columns.
#include "lib/frame.glsl"

const float NO_GLOW = 255.0;

// The colour of the nearest in its row, and how far that is, over 255. A speck counts as farther, so its halo is small.
vec4 glowInRow(sampler2D colours, ivec2 texel, int radius) {
    vec4 nearest = vec4(0.0, 0.0, 0.0, NO_GLOW);
    for (int offset = -radius; offset <= radius; offset++) {
        vec4 colour = attachmentAt(colours, texel + ivec2(offset, 0));
        float shade = unpackedShade(colour.a), away = abs(float(offset)) + (shade == SPARKLES ? 64.0 : 0.0);
        if ((shade == GLOWS || shade == SPARKLES) && away < nearest.a) nearest = vec4(colour.rgb, away);
    }
    return vec4(nearest.rgb, nearest.a / 255.0);
}

// The colour of what is nearest, and from 0 to 1, how much of its light is left.
vec4 haloAt(sampler2D rows, ivec2 texel, int radius) {
    vec4 halo = vec4(0.0);
    for (int offset = -radius; offset <= radius; offset++) {
        vec4 nearest = attachmentAt(rows, texel + ivec2(0, offset));
        float code = floor(nearest.a * 255.0 + 0.5), away = length(vec2(mod(code, 64.0), float(offset)));
        float left = 1.0 - away / ((code >= 64.0 ? 0.55 : 1.0) * float(radius) + 0.9);
        if (code < NO_GLOW && left > halo.a) halo = vec4(nearest.rgb, left);
    }
    return halo;
}
