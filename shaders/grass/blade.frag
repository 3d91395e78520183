#include "common/frame_output.glsl"
#include "grass/wake_map.glsl"
#include "lib/surfaces/blade.glsl"
uniform sampler2D blade_atlas;
uniform float grass_roots;
flat in vec3 root;
flat in vec4 shading;
flat in vec4 drawing;
noperspective in vec2 within;

void main() {
    vec4 art = bladeArt(blade_atlas, drawing, within);
    if (art.a < 0.5) discard;
    vec2 texels = getTexels(gl_FragCoord.xy);
    float furrow = 0.0;
#ifdef FURROWS
    furrow = grass_furrow * furrowShift(textureLod(wakes, inWakeMap(furrowPlace(getCamera(), grass_height, root, texels, art)), 0.0), art);
#endif
    writeSurface(shadeBlade(ramp_table, getCamera(), grass_roots, root, shading, furrow, texels, art));
}
