// The debug views: one attachment of the frame, made visible.
#include "inputs/clock.glsl"
#include "inputs/land.glsl"
#include "inputs/weather.glsl"
#include "lib/ground/coverage.glsl"
#include "lib/looks/false_colour.glsl"
#include "looks/edge_inputs.glsl"
#include "looks/lamplit_inputs.glsl"
uniform float view;
uniform vec2 depth_span;  // the depth that is mid grey, and the metres from black to white
out vec4 out_colour;

vec3 shown(ivec2 texel, Surface here) {
    Edges edges = getEdges(texel, here);
    if (view == VIEW_MASK) return vec3(1.0);
    if (view == VIEW_DEPTH) return vec3(0.5 - (here.depth - depth_span.x) / depth_span.y);
    if (view == VIEW_NORMALS) return here.normal * 0.5 + 0.5;
    if (view == VIEW_EDGES) return vec3(0.5 - 0.5 * edges.outline + 0.5 * edges.rim);
    vec2 ground = fromTexels(getCamera(), getTexels(gl_FragCoord.xy), here.depth).xz;
    Cover cover = coverAt(ground_coverage, getLand(), ground);
    if (view == VIEW_WIND) return windColour(windAt(noise_lattice, paint_maps, getClock(), getWind(), ground));
    if (view == VIEW_COVERAGE) return mix(labelColour(cover.first), labelColour(cover.second), cover.weight);
    if (view == VIEW_FOCUS) return vec3(here.focus);
    if (view == VIEW_RAMPS) return labelColour(here.ramp) * (0.55 + 0.09 * here.tone);
    return withLamplight(texelFetch(frame_colour, texel, 0).rgb, texel);
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    Surface here = getSurface(texel);
    out_colour = vec4(here.kind == KIND_SKY ? vec3(0.0) : shown(texel, here), texelFetch(frame_colour, texel, 0).a);
}
