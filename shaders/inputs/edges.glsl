uniform float look_edges_highlight;
uniform float look_edges_ink;
uniform float look_edges_inner;
uniform float look_edges_contact;
uniform float look_edges_gap;
uniform float look_edges_fade;
uniform vec2 rim_direction;
