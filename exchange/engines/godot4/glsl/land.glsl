// Ground and water. The horizon's copies of the land are nodes with a negative scale.
in vec3 position;
in vec3 normal;
in float drop;
in vec4 mirroring;

void prepare() {
    position = placed(engine_vertex, 1.0);
    normal = engine_custom0.xyz * sign(vec3(engine_model[0].x, 1.0, engine_model[2].z));
    drop = engine_custom0.w;
    mirroring = vec4(1.0, 1.0, 0.0, 0.0);
}
