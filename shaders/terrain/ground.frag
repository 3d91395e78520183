#include "terrain/ground_finish.glsl"
#include "terrain/ground_sample.glsl"

void main() {
    writeGround(getGroundSample());
}
