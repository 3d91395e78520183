// The twin of `ground_grade` in world/colour/spaces.py.
vec3 groundGrade(vec3 colour, float amount) {
    vec3 lifted = colour * GRADE_GAIN + GRADE_LIFT;
    return mix(colour, clamp(mix(vec3(dot(lifted, REC_709)), lifted, GRADE_SATURATION), 0.0, 1.0), amount);
}
