#include "lib/lamps.glsl"
uniform vec4 lamps[int(MAX_LAMPS)];
uniform int lamp_count;

// The loop is here and not in the library, since GLSL passes an array by copying it.
Glow getGlow(vec2 ground) {
    Glow glow = Glow(0.0, 0.0);
    for (int index = 0; index < lamp_count; index++) glow = withLamp(glow, lamps[index], ground);
    return glow;
}
