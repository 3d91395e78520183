// Writes a sample of ground to the frame, under this moment's clouds.
#include "common/frame_output.glsl"
#include "inputs/clock.glsl"
#include "inputs/weather.glsl"
#include "lib/surfaces/ground.glsl"
uniform float ground_grade;

void writeGround(GroundSample ground) {
    float grade = has_palette ? 0.0 : ground_grade;
    writeSurface(shadeGround(noise_lattice, ramp_table, getClock(), getClouds(), grade, is_grey, ground));
}
