// How much of the grass is cut. A canvas cannot blend by the greater value, so each texel tries every stamp.
#include "lib/grass/stamps.glsl"
uniform sampler2D stamps;
uniform int stamp_count;
uniform vec4 wake_placing;
out vec4 out_map;

void main() {
    vec2 ground = (engine_uv - wake_placing.zw) / wake_placing.xy;
    out_map = vec4(0.0);
    for (int stamp = 0; stamp < stamp_count; stamp++) {
        vec4 ends = texelFetch(stamps, ivec2(0, stamp), 0), form = texelFetch(stamps, ivec2(1, stamp), 0);
        float cut = form.z > 0.0 ? gladeCut(ends.xy, form.x, form.y, ground) : footprintCut(ends.xy, ends.zw, form.y, form.x, ground);
        out_map = max(out_map, vec4(cut));
    }
}
