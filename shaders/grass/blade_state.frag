// Works out each blade in view once, so that its vertices have little to do. A texel here is one blade.
#include "grass/blade_life.glsl"
uniform sampler2D blade_roots;
uniform sampler2D batch_order;
uniform int batch_shift;
uniform int first_blade;
layout(location = 0) out vec4 out_root;
layout(location = 1) out vec4 out_pose;
layout(location = 2) out vec4 out_paint;

ivec2 inRows(int index) {
    return ivec2(index & (int(BLADES_ACROSS) - 1), index / int(BLADES_ACROSS));
}

void main() {
    int slot = first_blade + int(gl_FragCoord.y) * int(STATES_ACROSS) + int(gl_FragCoord.x);
    int batch = int(texelFetch(batch_order, inRows(slot >> batch_shift), 0).r);
    vec2 ground = texelFetch(blade_roots, inRows((batch << batch_shift) + (slot & ((1 << batch_shift) - 1))), 0).xy;
    vec4 wake = textureLod(wakes, inWakeMap(ground), 0.0);
    Blade blade = getBlade(ground, wake.rb - wake.ga);
    out_root = blade.root;
    out_pose = blade.pose;
    out_paint = blade.shading;
}
