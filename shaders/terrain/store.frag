// Stores surveyed ground, which survey_finish.frag reads in every frame until the view changes.
#include "terrain/ground_sample.glsl"
layout(location = 0) out vec4 out_world;
layout(location = 1) out vec4 out_normal;
layout(location = 2) out vec4 out_place;
layout(location = 3) out vec4 out_tones;

void main() {
    Ground ground = surveyed();
    out_world = vec4(ground.world, ground.share);
    out_normal = vec4(ground.normal, ground.shift);
    out_place = vec4(ground.overhead, gl_FragCoord.z, ground.rows.x * 256.0 + ground.rows.y);
    out_tones = vec4(ground.tones, ground.dither, ground.outline);
}
