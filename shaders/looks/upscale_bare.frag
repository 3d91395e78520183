// With no overlays. Software GL would pay for reading them even behind a branch.
#define BARE
#include "looks/upscale.frag"
