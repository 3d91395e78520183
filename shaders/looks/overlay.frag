// Tints the picture where there is paint: warm where it adds, cool where it takes away.
#include "lib/camera.glsl"
#include "lib/grid.glsl"
#include "lib/surface.glsl"
uniform sampler2D developed;
uniform sampler2D overlay;
uniform vec4 overlay_placing;
out vec4 out_colour;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy), cell = gridCell(gl_FragCoord.xy);
    Surface here = surfaceAt(texel);
    vec2 ground = fromTexels(gl_FragCoord.xy + buffer_origin, here.depth).xz;
    float amount = textureLod(overlay, ground * overlay_placing.xy + overlay_placing.zw, 0.0).r;
    out_colour = texelFetch(developed, texel, 0);
    vec3 quiet = mix(out_colour.rgb, vec3(dot(out_colour.rgb, LUMA)), 0.6);
    vec3 tint = amount > 0.0 ? vec3(1.0, 0.3, 0.55) : vec3(0.1, 0.65, 1.0);
    float hatch = ((cell.x + cell.y) & 3) == 0 ? 0.15 : 0.0;
    out_colour.rgb = mix(quiet, tint, step(0.02, abs(amount)) * (0.15 + 0.45 * abs(amount) + hatch));
}
