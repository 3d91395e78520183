#include "models/model_finish.glsl"
#include "models/model_sample.glsl"

void main() {
    float alpha;
    ModelSample found = getModelSample(alpha);
#ifndef IS_PLAIN
    if (alpha < 0.5) discard;
#endif
    writeModel(found);
#ifdef STEADY_DEPTH
    gl_FragDepth = getSteadyDepth(found);
#endif
}
