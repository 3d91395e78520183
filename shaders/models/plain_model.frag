#define IS_PLAIN
#include "models/model.frag"
