// Banded light. The twin of world/colour/bands.py.
struct Bands {
    int count;
    float gain;
    float offset;
    float softness;
    vec4 lowEdges;  // where each of the first four bands starts
    vec4 highEdges;  // and the next four; an unused edge is out of reach
};

// From 0 in the shade to 1 in the brightest band.
float bandLevel(Bands bands, float diffuse) {
    vec4 response = vec4(clamp(diffuse, 0.0, 1.0) * bands.gain + bands.offset);
    float width = max(bands.softness * 4.0 / 3.0 / float(bands.count + 1), 1e-6);
    vec4 passed = clamp((response - bands.lowEdges) / width + 0.5, 0.0, 1.0) + clamp((response - bands.highEdges) / width + 0.5, 0.0, 1.0);
    return dot(passed, vec4(1.0)) / float(bands.count);
}

float toneShift(float level) {
    return level * (SHADE_TONES + SUN_TONES) - SHADE_TONES;
}
