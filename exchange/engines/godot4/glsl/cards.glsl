// Sprites: six vertices at each spot.
void prepare() {
    position = placed(engine_vertex, 1.0);
    kind = engine_custom0.x;
    pick = engine_custom0.y;
    rank = engine_custom0.z;
    random = engine_custom0.w;
    size = engine_uv.x;
}
