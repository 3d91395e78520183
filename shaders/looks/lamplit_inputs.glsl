// Programs with IS_LAMPLIT are given the colours that lamps give.
#include "lib/lamps/lamplit.glsl"
uniform sampler2D frame_lamplit;

vec3 withLamplight(vec3 unlit, ivec2 texel) {
#ifdef IS_LAMPLIT
    vec4 lamplit = texelFetch(frame_lamplit, texel, 0);
    if (lamplit.a > 0.5) return brighterOf(unlit, lamplit.rgb);
#endif
    return unlit;
}
