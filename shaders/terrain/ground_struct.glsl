uniform bool has_palette;

struct Ground {
    vec3 world;
    vec3 normal;
    vec2 overhead;  // where its line to the sun meets the clouds
    vec2 rows;  // of its foremost material's ramp, and of the next's
    vec2 tones;  // likewise, before light
    float share;  // the next's. In a print it is the grey, which is negative for a cliff
    float shift;  // by the sun, under a clear sky
    float dither;
    float outline;
};
