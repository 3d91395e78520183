// The settings that can differ from place to place.
uniform float ground_tone;
uniform float look_pixel_dither;
uniform float look_edges_outline;
uniform float theme_snow;

struct Local {
    float tone;
    float dither;
    float outline;
    float snow;
    float firstRamp;
};

Local localSettings(vec2 ground, float threshold) {
    return Local(ground_tone, look_pixel_dither, look_edges_outline, theme_snow, 0.0);
}
