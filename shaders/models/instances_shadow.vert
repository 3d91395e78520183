#define PER_COPY in
#include "models/model_shadow.vert"
