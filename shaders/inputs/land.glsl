#include "inputs/switches.glsl"
#include "lib/ground/fields.glsl"
uniform sampler2DArray land_fields;
uniform sampler2DArray ground_coverage;
uniform vec2 land_first;
uniform float terrain_step;
uniform float terrain_wear;
uniform float horizon_stretch;
uniform bool land_is_smooth;

Land getLand() {
    vec2 lastCorner = vec2(textureSize(land_fields, 0).xy - 1);
    return Land(land_first, lastCorner, terrain_step, horizon_stretch, terrain_wear, land_is_smooth, land_is_smooth || from_above);
}
