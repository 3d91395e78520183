// How hard movers push the grass. A canvas cannot blend by the greater value, so each texel tries every stamp.
#include "lib/grass/stamps.glsl"
uniform sampler2D stamps;
uniform int stamp_count;
uniform vec4 wake_placing;
uniform float grass_furrow;
out vec4 out_map;

void main() {
    vec2 ground = (engine_uv - wake_placing.zw) / wake_placing.xy;
    out_map = vec4(0.0);
    for (int stamp = 0; stamp < stamp_count; stamp++) {
        vec4 ends = texelFetch(stamps, ivec2(0, stamp), 0), form = texelFetch(stamps, ivec2(1, stamp), 0);
        vec2 push = wakePush(grass_furrow, ends.xy, ends.zw, form.x, form.yz, ground);
        out_map = max(out_map, vec4(push.x, -push.x, push.y, -push.y));
    }
}
