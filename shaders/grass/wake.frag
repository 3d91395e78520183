#include "grass/wake_map.glsl"
#include "lib/grass/stamps.glsl"
flat in vec4 ends;
flat in vec4 form;
in vec2 ground;
out vec4 out_push;

void main() {
    vec2 push = wakePush(grass_furrow, ends.xy, ends.zw, form.x, form.yz, ground);
    out_push = vec4(push.x, -push.x, push.y, -push.y);
}
