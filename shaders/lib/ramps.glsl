// A colour is a tone on a row of the ramp table.
uniform sampler2D ramp_table;

vec3 rampColour(float row, float tone) {
    float column = (clamp(tone, LOWEST_TONE, HIGHEST_TONE) - LOWEST_TONE) * COLUMNS_PER_TONE;
    return textureLod(ramp_table, (vec2(column, row) + 0.5) / vec2(textureSize(ramp_table, 0)), 0.0).rgb;
}

// The nearest tone that the table holds, so that a broad surface is one flat colour.
float settled(float tone) {
    return floor(tone * COLUMNS_PER_TONE + 0.5) / COLUMNS_PER_TONE;
}

// Lightens or darkens a colour along its ramp. One with no ramp turns warm or cool as a ramp would.
vec3 shifted(vec3 colour, float row, float tone, float shift) {
    if (row == NO_RAMP) return colour * pow(TONE_RATIO, vec3(shift));
    return colour + rampColour(row, tone + shift) - rampColour(row, tone);
}
