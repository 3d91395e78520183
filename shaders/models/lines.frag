// Moves each texel along its ramp, to the tone that its marks ask for.
#include "inputs/outlines.glsl"
#include "inputs/ramps.glsl"
#include "lib/ramps.glsl"
#include "models/line_inputs.glsl"
uniform sampler2D frame_marks;
layout(location = 0) out vec4 out_colour;
layout(location = 1) out vec4 out_strengths;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    Surface here = getSurface(texel);
    float tone = tidiedTone(frame_marks, getLineSettings(), texel, here);
    float before = here.kind == KIND_DRAWN ? floor(here.tone + 0.5) : here.tone;
    out_colour = texelFetch(frame_colour, texel, 0);
    out_strengths = vec4(texelFetch(frame_strengths, texel, 0).xyz, (tone - LOWEST_TONE) * TONE_CODE);
    if (tone != before) out_colour.rgb = shifted(ramp_table, out_colour.rgb, here.ramp, before, tone - before);
    if (markOf(texelFetch(frame_marks, texel, 0)) == MARK_OUTLINE) {
        vec4 ink = attachmentAt(outline_colours, ivec2(texelFetch(frame_depth, texel, 0).y - FIRST_MODEL_OBJECT, 0));
        out_colour.rgb = mix(out_colour.rgb, ink.rgb, ink.a);
        out_strengths.x = 0.0;  // a dithered line is a dotted one
    }
}
