// Each face of a lamp's cube has a camera of its own, which stands at the lamp.
in vec3 lamp_position;
in bool lamp_has_body;
flat out float lamp_housing;

// Metres round a lamp in which nothing casts.
float housing() {
    return 0.2;
}

void prepareLight() {
    lamp_position = engine_view[3].xyz;
    lamp_has_body = engine_layers == 1;
    lamp_housing = housing();
}

void writeCaster(vec3 world, bool casts) {
    vec3 behind = engine_view[2].xyz;
    int face = int(dot(abs(behind), vec3(0.0, 2.0, 4.0)) + step(0.0, dot(behind, vec3(1.0))) + 0.5);
    from_lamp = world - lamp_position;
    vec3 onFace = onCubeFace(from_lamp, face);
    gl_Position = casts ? vec4(onFace.xy, onFace.z - 0.02, onFace.z) : CULLED;
}
