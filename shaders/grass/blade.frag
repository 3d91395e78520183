#include "common/frame_output.glsl"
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
    writeSurface(shadeBlade(ramp_table, getCamera(), grass_roots, root, shading, getTexels(gl_FragCoord.xy), art));
}
