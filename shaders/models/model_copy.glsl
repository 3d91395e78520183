// What differs from one copy of a model to the next. An engine that draws them singly sets these as uniforms.
#ifndef PER_COPY
#define PER_COPY uniform
#endif
PER_COPY mat3 model_matrix;
PER_COPY vec3 model_root;
PER_COPY float model_ramp;
PER_COPY vec3 model_style;  // its row of the styles, its pack, and whether it is drawn
PER_COPY float model_outline;
PER_COPY float model_object;
