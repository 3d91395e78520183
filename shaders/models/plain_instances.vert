#define IS_PLAIN
#include "models/instances.vert"
