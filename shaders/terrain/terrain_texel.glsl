// Reads what terrain.vert writes.
#include "inputs/camera.glsl"
#include "inputs/grid.glsl"
#include "lib/ground/terrain_texel.glsl"
flat in vec4 plane;
flat in float crest;
in vec3 surface_point;

TerrainTexel getTerrainTexel() {
    vec2 texels = getTexels(gl_FragCoord.xy);
    vec3 world = onPlane(getCamera(), texels, plane, surface_point);
    return TerrainTexel(world, plane.xyz, crest, texels, getCell(gl_FragCoord.xy), getThreshold(gl_FragCoord.xy));
}
