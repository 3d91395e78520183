#include "sprites/atlas.glsl"
in vec2 source;

void main() {
    if (texelFetch(atlas, ivec2(source), 0).a < 0.5) discard;
}
