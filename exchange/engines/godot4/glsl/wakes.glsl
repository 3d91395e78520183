// How hard movers push the grass.
#include "lib/grass/stamps.glsl"
uniform float grass_furrow;

vec4 stamped(vec4 ends, vec4 form, vec2 ground) {
    vec2 push = wakePush(grass_furrow, ends.xy, ends.zw, form.x, form.yz, ground);
    return vec4(push.x, -push.x, push.y, -push.y);
}
