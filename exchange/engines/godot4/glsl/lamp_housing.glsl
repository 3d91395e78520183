// A lantern must not keep its light in, and what carries a lamp or glows casts no shadow from it.
uniform vec3 fitting_middle;
uniform vec3 fitting_reach;  // half the size of a model that glows; otherwise 0

float housing() {
    vec3 reach = abs(model_matrix[0]) * fitting_reach.x + abs(model_matrix[1]) * fitting_reach.y + abs(model_matrix[2]) * fitting_reach.z;
    bool isInside = all(lessThan(abs(placed(fitting_middle, 1.0) - lamp_position), reach + 0.25));
    if (lamp_has_body && distance(model_root.xz, lamp_position.xz) < 0.2) return NO_CASTER;
    return isInside && reach.y > 0.0 && 2.0 * max(reach.x, reach.z) < 2.5 ? 1.2 : 0.2;
}

void finish() {
    if (emission_uv.z < 0.0 && emission.rgb != vec3(0.0)) gl_Position = CULLED;
}
