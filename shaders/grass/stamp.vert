// A capsule, drawn into a map round the camera. Each has two texels: its ends, then its radius and two strengths.
#include "grass/wake_map.glsl"
uniform sampler2D stamps;
flat out vec4 ends;
flat out vec4 form;
out vec2 ground;

const vec2 CORNERS[6] = vec2[](vec2(0, 0), vec2(1, 0), vec2(1, 1), vec2(0, 0), vec2(1, 1), vec2(0, 1));

void main() {
    int stamp = gl_VertexID / 6;
    ivec2 texel = ivec2(2 * (stamp & 255), stamp >> 8);
    ends = texelFetch(stamps, texel, 0);
    form = texelFetch(stamps, texel + ivec2(1, 0), 0);
    ground = mix(min(ends.xy, ends.zw) - form.x, max(ends.xy, ends.zw) + form.x, CORNERS[gl_VertexID % 6]);
    gl_Position = vec4(inWakeMap(ground) * 2.0 - 1.0, 0.0, 1.0);
}
