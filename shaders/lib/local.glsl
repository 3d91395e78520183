// The settings that can differ from place to place.
#include "lib/noise.glsl"
#include "lib/paint.glsl"
uniform float ground_tone;
uniform float look_pixel_dither;
uniform float look_edges_outline;
uniform float theme_blend;
uniform vec2 theme_snows;

struct Local {
    float tone;
    float dither;
    float outline;
    float snow;
    float firstRamp;
};

// `threshold` is from 0 to 1: a texel's dither, or a sprite's own luck, which counts for `grain` of the choice of theme.
Local localSettings(vec2 ground, float threshold, float grain) {
    float dither = painted(PAINT_LOOK_PIXEL_DITHER, look_pixel_dither, ground);
    float outline = painted(PAINT_LOOK_EDGES_OUTLINE, look_edges_outline, ground);

    // Painted tone settles on steps that the palette holds, so that only their borders dither.
    float ragged = mix(valueNoise(ground / 2.4 + 140.0).b, threshold, grain * (0.25 + 0.75 * dither));
    float brushed = painted(PAINT_GROUND_TONE, ground_tone, ground) - ground_tone;
    float tone = ground_tone + floor(brushed * COLUMNS_PER_TONE + 0.25 + 0.5 * ragged) / COLUMNS_PER_TONE;

    float isSecond = step(0.01 + 0.98 * ragged, painted(PAINT_THEME_BLEND, theme_blend, ground));
    return Local(tone, dither, outline, mix(theme_snows.x, theme_snows.y, isSecond), isSecond * RAMP_COUNT);
}
