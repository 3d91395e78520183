// Stores samples of the ground, which stored.frag reads in every frame.
#include "terrain/ground_sample.glsl"
layout(location = 0) out vec4 out_world;
layout(location = 1) out vec4 out_normal;
layout(location = 2) out vec4 out_place;
layout(location = 3) out vec4 out_tones;

#ifdef PRINTED
const bool IS_PRINTED = true;
#else
const bool IS_PRINTED = false;
#endif

void main() {
    StoredGround stored = packedGround(getGroundSample(), IS_PRINTED, gl_FragCoord.z);
    out_world = stored.world;
    out_normal = stored.normal;
    out_place = stored.place;
    out_tones = stored.tones;
}
