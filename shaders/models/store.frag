// Stores samples of the models, which stored.frag shades in every frame.
#include "models/model_sample.glsl"
layout(location = 0) out vec4 out_point;
layout(location = 1) out vec4 out_normal;
layout(location = 2) out vec4 out_face;
layout(location = 3) out vec4 out_albedo;
layout(location = 4) out vec4 out_emission;
layout(location = 5) out vec4 out_root;
layout(location = 6) out vec4 out_swatch;

void main() {
    float alpha;
    ModelSample found = getModelSample(alpha);
#ifndef IS_PLAIN
    if (alpha < 0.5) discard;
#endif
    float depth = gl_FragCoord.z;
#ifdef STEADY_DEPTH
    gl_FragDepth = depth = getSteadyDepth(found);
#endif
    out_point = vec4(found.texel.world, depth);
    out_normal = vec4(found.texel.normal, found.model.object);
    out_face = vec4(found.texel.faceNormal, found.model.outline);
    out_albedo = vec4(found.texel.albedo, found.model.ramp);
    out_emission = vec4(found.texel.emission, 0.0);
    out_root = vec4(found.model.root, float(found.model.isDrawn));
    out_swatch = vec4(found.swatch.ramp, found.swatch.tone, found.swatch.outline, found.swatch.dither);
}
