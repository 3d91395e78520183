#include "inputs/land.glsl"
#include "inputs/local.glsl"
#include "lib/ground/turf.glsl"
uniform sampler2DArray material_textures;
uniform float ground_patches;
uniform float ground_tint;
uniform int grass_blades;
uniform float grass_patches;
uniform float grass_patch_size;

Landscape getLandscape() {
    Paintable meadowBias = getPaintable(PAINT_GRASS_PATCHES, grass_patches);
    Turf turf = Turf(ground_patches, ground_tint, grass_blades > 0 && !from_above, meadowBias, grass_patch_size);
    return Landscape(getLand(), getLocalSettings(), turf);
}
