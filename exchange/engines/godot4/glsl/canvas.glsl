// A pass over a whole viewport.
in vec4 gl_FragCoord;
in vec2 engine_uv;
uniform int attachment;
out vec4 engine_colour;

void prepare() {}

void entry() {
    prepare();
    main();
    engine_colour = chosenOutput();
}
