// One copy of a model. Copies share a material, so most take their id from where they stand.
in vec3 colour;
in vec4 emission;
in vec4 emission_uv;
uniform float copy_ramp;
uniform vec3 copy_style;
uniform float copy_outline;
uniform float copy_object;  // or if negative, a number that tells one mesh from another in the same place

void prepareCopy() {
    position = engine_vertex;
    model_matrix = mat3(engine_model[0].xyz, engine_model[1].xyz, engine_model[2].xyz);
    model_root = engine_model[3].xyz;
    model_ramp = copy_ramp;
    model_style = copy_style;
    model_outline = copy_outline;
    float mixed = dot(mod(floor(model_root * 16.0 + 0.37), 8191.0), vec3(73.0, 1031.0, 389.0)) - copy_object;
    model_object = copy_object < 0.0 ? CODES / 2.0 + float(int(mixed) % 8191) : copy_object;
}
