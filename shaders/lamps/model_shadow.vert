#define PER_COPY in
#include "lamps/caster.glsl"
#include "models/model_copy.glsl"
#include "models/posed_vertex.glsl"
#ifdef HAS_HOLES
in vec4 uv;
out vec4 surface_uv;
#endif

void main() {
#ifdef HAS_HOLES
    surface_uv = uv;
#endif
    writeCaster(model_matrix * getVertex().position + model_root, true);
}
