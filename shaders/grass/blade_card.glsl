// Writes one vertex of a blade's card, for blade.frag.
#include "inputs/camera.glsl"
#include "lib/grass/card.glsl"
flat out vec3 root;
flat out vec4 shading;
flat out vec4 drawing;
noperspective out vec2 within;

void writeCard(Blade blade, int corner, float segments) {
    BladeVertex vertex = bladeVertex(getCamera(), getWindow(), blade, corner, segments);
    root = blade.root.xyz;
    shading = blade.shading;
    drawing = vertex.drawing;
    within = vertex.within;
    gl_Position = vertex.clip;
}
