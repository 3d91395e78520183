// It has no attributes: a vertex's number says which blade it belongs to.
#include "grass/blade_card.glsl"
#include "grass/blade_states.glsl"
uniform sampler2D blade_pose;
uniform float segments;
#ifdef IS_MARKING
flat out float number;
#endif

void main() {
    int index = gl_VertexID >> 4;
    ivec2 texel = ivec2(index & (int(STATES_ACROSS) - 1), index / int(STATES_ACROSS));
    Blade blade = Blade(texelFetch(blade_root, texel, 0), texelFetch(blade_pose, texel, 0), texelFetch(blade_paint, texel, 0));
    writeCard(blade, gl_VertexID & 15, segments);
#ifdef IS_MARKING
    number = float(index);
#endif
}
