#include "models/model_texture.glsl"
in vec4 source;

void main() {
    if (modelTexel(source).a < 0.5) discard;
}
