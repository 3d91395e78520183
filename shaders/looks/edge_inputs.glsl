#include "inputs/camera.glsl"
#include "inputs/frame.glsl"
#include "lib/looks/edges.glsl"
uniform float look_edges_highlight;
uniform float look_edges_gap;
uniform float look_edges_fade;
uniform vec2 rim_direction;
uniform sampler2D outline_colours;

EdgeSettings getEdgeSettings() {
    return EdgeSettings(look_edges_highlight, look_edges_gap, look_edges_fade, rim_direction);
}

Edges getEdges(ivec2 texel, Surface here) {
    return edgesAt(frame_surface, frame_depth, getCamera(), getEdgeSettings(), texel, here);
}
