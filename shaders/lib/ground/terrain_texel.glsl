// One texel of the terrain's mesh, whether ground or water.
#include "lib/camera.glsl"

struct TerrainTexel {
    vec3 world;
    vec3 normal;  // of its face
    float crest;  // the height at the top of its wall, if it is on one
    vec2 texels;  // its place on the camera's grid
    ivec2 cell;  // its place in patterns, which follow that grid
    float threshold;  // of the dither pattern
};

// The top view casts its shadows on a flat map, so it looks them up there.
vec3 shadowProbe(Camera camera, vec3 world, vec3 offSurface) {
    return camera.isFromAbove ? vec3(world.x, 0.0, world.z) : offSurface;
}
