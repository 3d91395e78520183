#include "models/model_textures.glsl"
in vec4 surface_uv;

void main() {
    if (modelTexture(model_textures, surface_uv).a < 0.5) discard;
}
