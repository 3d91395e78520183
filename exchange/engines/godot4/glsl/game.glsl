// A game's own mesh, with what its material says.
uniform vec3 albedo_colour;  // linear, as is the emission
uniform vec3 emission_colour;
uniform bool has_emission_texture;
uniform int vertex_colours;  // 0 for none, 1 for linear and 2 for sRGB
uniform vec4 uv_placing;
uniform int billboard;  // 1 faces the eye, and 2 turns only about its upright
uniform float setback;  // metres away from the light, or a card would shade half of itself
uniform float part;
uniform bool is_picture;  // a sprite has its own shading, so it is lit as the ground is
uniform int triplanar;  // 1 in the mesh's own space, and 2 in the world's
uniform vec3 triplanar_scale;

vec2 meshUv() {
    if (triplanar == 0) return engine_uv * uv_placing.xy;
    vec3 point = (triplanar == 2 ? placed(engine_vertex, 1.0) : engine_vertex) * triplanar_scale;
    vec3 facing = abs(triplanar == 2 ? placed(engine_normal, 0.0) : engine_normal);
    return facing.y > max(facing.x, facing.z) ? point.xz : facing.x > facing.z ? -point.zy : vec2(point.x, -point.y);
}

void prepare() {
    prepareCopy();
    if (billboard > 0) {
        vec3 right = engine_view[0].xyz, up = billboard == 1 ? engine_view[1].xyz : vec3(0.0, 1.0, 0.0);
        model_matrix = mat3(right * length(model_matrix[0]), up * length(model_matrix[1]), cross(right, up) * length(model_matrix[2]));
        model_root -= engine_view[2].xyz * setback * length(model_matrix[0]);
    }
    vec3 eyeward = engine_view[2].xyz * max(0.8 - 1.2 * engine_view[2].y, 0.2);  // or lines would take it for an edge
    normal = is_picture ? (vec3(0.0, 1.0, 0.0) + eyeward) * model_matrix : engine_normal;
    colour = albedo_colour * (vertex_colours == 0 ? vec3(1.0) : pow(engine_tint.rgb, vec3(vertex_colours == 1 ? 1.0 : 2.2)));
    uv = vec4(meshUv() + uv_placing.zw, 0.0, 0.0);
    emission = vec4(emission_colour + (is_picture ? 1e-5 : 0.0), part);  // snow keeps off whatever glows
    emission_uv = vec4(uv.xy, has_emission_texture ? 1.0 : -1.0, 0.0);
}
