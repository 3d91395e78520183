#include "ground_finish.glsl"
#include "ground_survey.glsl"

void main() {
    writeGround(surveyed());
}
