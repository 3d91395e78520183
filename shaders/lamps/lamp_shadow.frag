// The least distance is kept by blending, so there is no depth buffer.
#ifdef HAS_HOLES
#include "models/model_textures.glsl"
in vec4 surface_uv;
#endif
#ifdef IS_CARD
#include "sprites/atlas.glsl"
in vec2 source;
#endif
uniform float lamp_housing;
in vec3 from_lamp;
out vec2 out_distances;

void main() {
    float away = length(from_lamp);
    bool casts = away > lamp_housing;
#ifdef HAS_HOLES
    casts = casts && modelTexture(model_textures, surface_uv).a >= 0.5;
#endif
#ifdef IS_CARD
    out_distances = vec2(NO_CASTER, casts && texelFetch(atlas, ivec2(source), 0).a >= 0.5 ? away : NO_CASTER);
#else
    out_distances = vec2(casts ? away : NO_CASTER, NO_CASTER);
#endif
}
