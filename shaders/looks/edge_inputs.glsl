#include "inputs/camera.glsl"
#include "inputs/edges.glsl"
#include "inputs/frame.glsl"
#include "lib/looks/edges.glsl"

EdgeSettings getEdgeSettings() {
    return EdgeSettings(look_edges_highlight, look_edges_ink, look_edges_gap, look_edges_fade, rim_direction);
}

Edges getEdges(ivec2 texel, Surface here) {
    return edgesAt(frame_surface, frame_depth, getCamera(), getEdgeSettings(), texel, here);
}
