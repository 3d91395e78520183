// A model of the exported scene.
void prepare() {
    prepareCopy();
    normal = engine_normal * engine_custom3.w;
    colour = engine_custom3.rgb;
    uv = engine_custom0;
    emission = engine_custom1;
    emission_uv = engine_custom2;
}
