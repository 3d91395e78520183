#include "inputs/camera.glsl"
#include "inputs/frame.glsl"
#include "lib/looks/lines.glsl"
uniform float look_edges_highlight;
uniform float look_edges_inner;
uniform float look_edges_contact;
uniform float look_edges_gap;
uniform float look_edges_fade;
uniform vec2 rim_direction;

LineSettings getLineSettings() {
    float gap = 10.0 * (look_edges_gap + 0.5 * look_edges_fade);
    return LineSettings(look_edges_highlight, look_edges_inner, look_edges_contact, gap, rim_direction);
}
