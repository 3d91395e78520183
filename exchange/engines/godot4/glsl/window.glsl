// The last pass, which turns the picture the right way up.
uniform vec2 window_size;

void prepare() {
    gl_FragCoord = vec4(floor(vec2(engine_uv.x, 1.0 - engine_uv.y) * window_size) + 0.5, 0.0, 1.0);
}
