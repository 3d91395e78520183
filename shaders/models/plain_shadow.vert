#define IS_PLAIN
#include "models/instances_shadow.vert"
