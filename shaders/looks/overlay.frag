// Tints the picture where there is paint.
#include "inputs/camera.glsl"
#include "inputs/frame.glsl"
#include "inputs/grid.glsl"
#include "lib/looks/false_colour.glsl"
#include "looks/layer_inputs.glsl"
uniform sampler2D overlay;
uniform vec4 overlay_placing;  // a scale and an offset, from metres to the texture
out vec4 out_colour;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec2 ground = fromTexels(getCamera(), getTexels(gl_FragCoord.xy), depthAt(frame_depth, texel)).xz;
    float amount = textureLod(overlay, ground * overlay_placing.xy + overlay_placing.zw, 0.0).r;
    vec4 scene = texelFetch(post_processed, texel, 0);
    out_colour = vec4(paintTinted(scene.rgb, amount, getCell(gl_FragCoord.xy)), scene.a);
}
