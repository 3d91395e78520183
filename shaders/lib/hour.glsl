// What the hour does to colours that have no ramp.
struct HourGrade {
    vec3 darkTint;
    vec3 lightTint;
    float saturation;
};

// The twin of `graded` in world/colour/daylight.py.
vec3 graded(HourGrade grade, vec3 colour) {
    float grey = dot(colour, LUMA);
    vec3 tint = mix(grade.darkTint, grade.lightTint, smoothstep(0.15, 0.65, grey));
    return clamp(mix(vec3(grey), colour, grade.saturation) * tint, 0.0, 1.0);
}

// The colour that `graded` was given, by trying again with each better guess at its brightness.
vec3 exactlyUngraded(HourGrade grade, vec3 colour) {
    vec3 plain = vec3(0.4);
    for (int tried = 0; tried < 3; tried++) {
        plain = colour / max(mix(grade.darkTint, grade.lightTint, smoothstep(0.15, 0.65, dot(plain, LUMA))), 0.05);
    }
    return clamp(mix(vec3(dot(plain, LUMA)), plain, 1.0 / grade.saturation), 0.0, 1.0);
}

// Roughly the colour that `graded` was given.
vec3 ungraded(HourGrade grade, vec3 colour) {
    vec3 plain = colour / max(0.5 * (grade.darkTint + grade.lightTint), 0.05);
    return clamp(mix(vec3(dot(plain, LUMA)), plain, 1.0 / grade.saturation), 0.0, 1.0);
}
