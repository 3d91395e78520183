// Shades the texels that blade_mark.frag marked.
#include "grass/blade_finish.glsl"
#include "grass/blade_states.glsl"
uniform sampler2D blade_marks;

void main() {
    ivec2 mark = ivec2(texelFetch(blade_marks, ivec2(gl_FragCoord.xy), 0).xy);
    if (mark.x == 0) discard;
    ivec2 texel = ivec2((mark.x - 1) & (int(STATES_ACROSS) - 1), (mark.x - 1) / int(STATES_ACROSS));
    vec4 art = vec4((ivec3(mark.y) >> ivec3(16, 8, 0)) & 255, 255) * (1.0 / 255.0);
    writeBlade(texelFetch(blade_root, texel, 0).xyz, texelFetch(blade_paint, texel, 0), art);
}
