// Banded light. The twin of world/colour/bands.py.
uniform int light_bands_count;
uniform float light_bands_gain;
uniform float light_bands_offset;
uniform float light_bands_softness;
uniform vec4 band_edges[2];

// From 0 in the shade to 1 in the brightest band.
float bandLevel(float diffuse) {
    vec4 response = vec4(clamp(diffuse, 0.0, 1.0) * light_bands_gain + light_bands_offset);
    float width = max(light_bands_softness * 4.0 / 3.0 / float(light_bands_count + 1), 1e-6);
    vec4 passed = clamp((response - band_edges[0]) / width + 0.5, 0.0, 1.0) + clamp((response - band_edges[1]) / width + 0.5, 0.0, 1.0);
    return dot(passed, vec4(1.0)) / float(light_bands_count);
}

float toneShift(float level) {
    return level * (SHADE_TONES + SUN_TONES) - SHADE_TONES;
}
