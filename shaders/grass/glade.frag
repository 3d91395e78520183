#include "lib/grass/stamps.glsl"
flat in vec4 ends;
flat in vec4 form;
in vec2 ground;
out vec4 out_cut;

void main() {
    out_cut = vec4(gladeCut(ends.xy, form.x, form.y, ground));
}
