// Writes one texel of a blade to the frame.
#include "common/frame_output.glsl"
#include "grass/wake_map.glsl"
#include "lib/surfaces/blade.glsl"
uniform float grass_roots;

void writeBlade(vec3 foot, vec4 paint, vec4 art) {
    vec2 texels = getTexels(gl_FragCoord.xy);
    float furrow = 0.0;
#ifdef FURROWS
    furrow = grass_furrow * furrowShift(textureLod(wakes, inWakeMap(furrowPlace(getCamera(), grass_height, foot, texels, art)), 0.0), art);
#endif
    writeSurface(shadeBlade(ramp_table, getCamera(), grass_roots, foot, paint, furrow, texels, art));
}
