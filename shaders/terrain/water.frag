#include "common/frame_output.glsl"
#include "inputs/clock.glsl"
#include "inputs/land.glsl"
#include "inputs/local.glsl"
#include "inputs/sunlight.glsl"
#include "inputs/water.glsl"
#include "inputs/weather.glsl"
#include "lib/surfaces/water.glsl"
#include "terrain/terrain_texel.glsl"
uniform float water_depth;
uniform float water_foam;
uniform float water_glints;

void main() {
    Camera camera = getCamera();
    Land land = getLand();
    Water water = Water(water_depth, water_foam, water_glints, water_speed, Clock(water_seconds, time_loop));
    TerrainTexel texel = getTerrainTexel();
    if (isBesideFall(land_fields, land, texel)) discard;
    Local local = localAt(noise_lattice, paint_maps, getLocalSettings(), texel.world.xz, texel.threshold, 0.5);
    WaterColour unlit = waterColourAt(noise_lattice, land_fields, camera, land, water, texel);
    float shift = waterShift(noise_lattice, shadow_map, camera, getClock(), getSunlight(), getClouds(), water, texel);
    writeSurface(shadeWater(ramp_table, is_grey, texel, local, unlit, shift));
}
