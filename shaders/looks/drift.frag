// An engine holds colours for only some hours. Between them, this moves the finished colours toward the next.
#include "inputs/frame.glsl"
#include "inputs/switches.glsl"
#include "looks/lamplit_inputs.glsl"
uniform sampler2D undrifted;
uniform vec4 hour_drift[6];  // what red, green and blue gain from a colour and a 1; then the same under lamps
out vec4 out_colour;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    out_colour = texelFetch(undrifted, texel, 0);
    float shade = unpackedShade(texelFetch(frame_colour, texel, 0).a);
    if (shade >= GLOWS || (!sky_shown && kindAndRow(attachmentAt(frame_surface, texel)).x == KIND_SKY)) return;
    int first = out_colour.a > 0.5 && isHaloed(shade) ? 3 : 0;
#ifdef IS_LAMPLIT
    if (texelFetch(frame_lamplit, texel, 0).a > 0.5) first = 3;
#endif
    vec4 colour = vec4(out_colour.rgb, 1.0);
    out_colour.rgb += vec3(dot(hour_drift[first], colour), dot(hour_drift[first + 1], colour), dot(hour_drift[first + 2], colour));
}
