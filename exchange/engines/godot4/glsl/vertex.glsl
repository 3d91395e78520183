// What Godot gives a vertex. `prepare` turns that into the attributes that our own shader reads.
in vec3 engine_vertex;
in vec3 engine_normal;
in vec2 engine_uv;
in vec4 engine_tint;
in vec4 engine_custom0;
in vec4 engine_custom1;
in vec4 engine_custom2;
in vec4 engine_custom3;
in mat4 engine_model;
in mat4 engine_view;
in int engine_layers;
in float engine_far;
in int gl_VertexID;
in int gl_InstanceID;
out vec4 gl_Position;

vec3 placed(vec3 point, float w) {
    return (engine_model * vec4(point, w)).xyz;
}

void prepare() {}
void prepareLight() {}
void finish() {}

void entry() {
    prepare();
    prepareLight();
    main();
    finish();
    gl_Position.z = 0.5 * (engine_far - 1.0) * gl_Position.z + 0.5 * (engine_far + 1.0) * gl_Position.w;  // Godot's depth is reversed
}
