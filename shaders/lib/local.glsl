// The settings that can differ from place to place.
#include "lib/noise.glsl"
#include "lib/paint.glsl"

struct LocalSettings {
    Paintable tone;
    Paintable dither;
    Paintable outline;
    Paintable themeBlend;
    vec2 snows;  // of the first theme and of the second
};

// Their values at one place.
struct Local {
    float tone;
    float dither;
    float outline;
    float snow;
    float firstRamp;  // the row of the ramp table at which this place's theme starts
};

// `threshold` is from 0 to 1: a texel's dither, or an instance's random number. It counts for `grain` of the choice of theme.
Local localAt(sampler2D noise, sampler2DArray paint, LocalSettings settings, vec2 ground, float threshold, float grain) {
    float dither = painted(paint, settings.dither, ground);
    float outline = painted(paint, settings.outline, ground);

    // Painted tone settles on steps that the palette holds, so that only their borders dither.
    bool isEven = settings.tone.placing.x == 0.0 && settings.themeBlend.value == 0.0;
    float ragged = isEven ? 0.0 : mix(valueNoise(noise, ground / 2.4 + 140.0).b, threshold, grain * (0.25 + 0.75 * dither));
    float brushed = painted(paint, settings.tone, ground) - settings.tone.value;
    float tone = settings.tone.value + floor(brushed * COLUMNS_PER_TONE + 0.25 + 0.5 * ragged) / COLUMNS_PER_TONE;

    float isSecond = step(0.01 + 0.98 * ragged, painted(paint, settings.themeBlend, ground));
    return Local(tone, dither, outline, mix(settings.snows.x, settings.snows.y, isSecond), isSecond * RAMP_COUNT);
}
