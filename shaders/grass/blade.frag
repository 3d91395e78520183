#include "grass/blade_finish.glsl"
#include "grass/blade_atlas.glsl"
flat in vec3 root;
flat in vec4 shading;
flat in vec4 drawing;
noperspective in vec2 within;

void main() {
    vec4 art = bladeArt(blade_atlas, drawing, within);
    if (art.a < 0.5) discard;
    writeBlade(root, shading, art);
}
