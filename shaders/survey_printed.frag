#define PRINTED
#include "survey.frag"
