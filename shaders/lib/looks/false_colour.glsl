// Colours for the views that show data in place of the picture.

// Neighbouring numbers get hues far apart.
vec3 labelColour(float label) {
    return 0.55 + 0.4 * cos(label * 2.4 + vec3(0.0, 2.1, 4.2));
}

// Fades the picture, and hatches it where there is paint: warm where `amount` adds, cool where it takes away.
vec3 paintTinted(vec3 colour, float amount, ivec2 cell) {
    vec3 quiet = mix(colour, vec3(dot(colour, LUMA)), 0.6);
    vec3 tint = amount > 0.0 ? vec3(1.0, 0.3, 0.55) : vec3(0.1, 0.65, 1.0);
    float hatch = ((cell.x + cell.y) & 3) == 0 ? 0.15 : 0.0;
    return mix(quiet, tint, step(0.02, abs(amount)) * (0.15 + 0.45 * abs(amount) + hatch));
}
