// A colour is a tone on a row of the ramp table.
vec3 rampColour(sampler2D ramps, float row, float tone) {
    float column = (clamp(tone, LOWEST_TONE, HIGHEST_TONE) - LOWEST_TONE) * COLUMNS_PER_TONE;
    return textureLod(ramps, (vec2(column, row) + 0.5) / vec2(textureSize(ramps, 0)), 0.0).rgb;
}

// The nearest tone that the table holds, so that a broad surface is one flat colour.
float settled(float tone) {
    return floor(tone * COLUMNS_PER_TONE + 0.5) / COLUMNS_PER_TONE;
}

// Lightens or darkens a colour that has no ramp. It turns warm or cool as a ramp would.
vec3 shiftedWithoutRamp(vec3 colour, float shift) {
    return colour * pow(TONE_RATIO, vec3(shift));
}

// Lightens or darkens a colour by `shift` tones of its ramp.
vec3 shifted(sampler2D ramps, vec3 colour, float row, float tone, float shift) {
    if (row == NO_RAMP) return shiftedWithoutRamp(colour, shift);
    return colour + rampColour(ramps, row, tone + shift) - rampColour(ramps, row, tone);
}

// The twin of `ramp_row` in world/colour/ramps.py.
float rampRow(float index) {
    return index + floor((index + 0.5) / RAMP_COUNT) * RAMP_COUNT;
}
