#include "inputs/camera.glsl"
#include "inputs/edges.glsl"
#include "inputs/frame.glsl"
#include "lib/looks/lines.glsl"

LineSettings getLineSettings() {
    float gap = 10.0 * (look_edges_gap + 0.5 * look_edges_fade);
    return LineSettings(look_edges_highlight, look_edges_inner, look_edges_contact, gap, rim_direction);
}
