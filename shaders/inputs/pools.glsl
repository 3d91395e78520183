#include "lib/pools.glsl"
uniform vec4 pools[int(MAX_POOLS)];
uniform int pool_count;

// The loop is here and not in the library, since GLSL passes an array by copying it.
Glow getGlow(vec2 ground) {
    Glow glow = Glow(0.0, 0.0);
    for (int index = 0; index < pool_count; index++) glow = withLamp(glow, pools[index], ground);
    return glow;
}
