#define PRINTED
#include "terrain/store.frag"
