// The built-in solids.
in vec3 normal;
in vec3 root;
in vec2 paint;
in float hang;

void prepare() {
    position = placed(engine_vertex, 1.0);
    normal = placed(engine_custom0.xyz, 0.0);
    root = placed(engine_custom1.xyz, 1.0);
    leaf = engine_custom2.xyz;
    paint = vec2(engine_custom1.w, engine_custom2.w);
    hang = engine_custom0.w;
}
