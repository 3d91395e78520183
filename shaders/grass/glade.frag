#include "lib/grass/stamps.glsl"
flat in vec4 ends;
flat in vec4 form;
in vec2 ground;
out vec4 out_cut;

void main() {
    bool isCircle = form.z > 0.0;
    out_cut = vec4(isCircle ? gladeCut(ends.xy, form.x, form.y, ground) : footprintCut(ends.xy, ends.zw, form.y, form.x, ground));
}
