#define PER_COPY in
#include "models/model.vert"
