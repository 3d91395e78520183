// Notes which blade each texel shows, for blade_marked.frag. Blades are thin, so shading them as they are drawn wastes most lanes.
#include "lib/surfaces/blade.glsl"
#include "grass/blade_atlas.glsl"
flat in float number;
flat in vec4 drawing;
noperspective in vec2 within;
out vec2 out_mark;  // the blade's number plus 1, and the three bytes of its art

void main() {
    vec4 art = bladeArt(blade_atlas, drawing, within);
    if (art.a < 0.5) discard;
    out_mark = vec2(number + 1.0, dot(floor(art.rgb * 255.0 + 0.5), vec3(65536.0, 256.0, 1.0)));
}
