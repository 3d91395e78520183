// How much of the grass is cut.
#include "lib/grass/stamps.glsl"

vec4 stamped(vec4 ends, vec4 form, vec2 ground) {
    return vec4(form.z > 0.0 ? gladeCut(ends.xy, form.x, form.y, ground) : footprintCut(ends.xy, ends.zw, form.y, form.x, ground));
}
