uniform float light_glow;

int getHaloRadius() {
    return int(ceil(light_glow * HALO_REACH));
}
