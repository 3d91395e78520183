// The debug views: one attachment of the frame, made visible.
#include "lib/coverage.glsl"
#include "lib/edges.glsl"
#include "lib/wind.glsl"
uniform sampler2D frame_colour;
uniform float view;
uniform vec2 depth_span;
out vec4 out_colour;

vec3 labelColour(float label) {
    return 0.55 + 0.4 * cos(label * 2.4 + vec3(0.0, 2.1, 4.2));
}

vec3 shown(ivec2 texel, Surface here) {
    Edges edges = edgesAt(texel, here);
    if (view == VIEW_MASK) return vec3(1.0);
    if (view == VIEW_DEPTH) return vec3(0.5 - (here.depth - depth_span.x) / depth_span.y);
    if (view == VIEW_NORMALS) return here.normal * 0.5 + 0.5;
    if (view == VIEW_EDGES) return vec3(0.5 - 0.5 * edges.outline + 0.5 * edges.rim);
    vec2 ground = fromTexels(gl_FragCoord.xy + buffer_origin, here.depth).xz;
    Cover cover = coverAt(ground);
    if (view == VIEW_WIND) return windColour(windAt(ground, seconds));
    if (view == VIEW_COVERAGE) return mix(labelColour(cover.first), labelColour(cover.second), cover.share);
    if (view == VIEW_FOCUS) return vec3(attachmentAt(frame_strengths, texel).z);
    if (view == VIEW_RAMPS) return labelColour(here.ramp) * (0.55 + 0.09 * here.tone);
    return texelFetch(frame_colour, texel, 0).rgb;
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    Surface here = surfaceAt(texel);
    out_colour = vec4(here.kind == KIND_SKY ? vec3(0.0) : shown(texel, here), texelFetch(frame_colour, texel, 0).a);
}
