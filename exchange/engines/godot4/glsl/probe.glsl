// The same codes written both ways, so that the add-on can see which way this renderer keeps them.
void entry() {
    vec3 halves = halvesOf(ivec3(1, 5461, 16382));
    engine_albedo = gl_FragCoord.x < 1.0 ? halves : beforeCurves(halves);
}
