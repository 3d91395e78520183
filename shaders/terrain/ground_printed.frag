// A program of its own, since software GL would pay for a branch in every look.
#define PRINTED
#include "terrain/ground.frag"
