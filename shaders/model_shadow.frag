#include "model_texture.glsl"

void main() {
    if (modelTexel().a < 0.5) discard;
}
