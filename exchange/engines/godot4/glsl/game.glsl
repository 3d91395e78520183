// A game's own mesh, with what its material says.
uniform vec3 albedo_colour;  // linear, as is the emission
uniform vec3 emission_colour;
uniform bool has_emission_texture;
uniform int vertex_colours;  // 0 for none, 1 for linear and 2 for sRGB
uniform vec4 uv_placing;
uniform int billboard;  // 1 faces the eye, and 2 turns only about its upright
uniform float setback;  // metres away from the light, or a card would shade half of itself
uniform float part;

void prepare() {
    prepareCopy();
    if (billboard > 0) {
        vec3 right = engine_view[0].xyz, up = billboard == 1 ? engine_view[1].xyz : vec3(0.0, 1.0, 0.0);
        model_matrix = mat3(right * length(model_matrix[0]), up * length(model_matrix[1]), cross(right, up) * length(model_matrix[2]));
        model_root -= engine_view[2].xyz * setback * length(model_matrix[0]);
    }
    normal = engine_normal;
    colour = albedo_colour * (vertex_colours == 0 ? vec3(1.0) : pow(engine_tint.rgb, vec3(vertex_colours == 1 ? 1.0 : 2.2)));
    uv = vec4(engine_uv * uv_placing.xy + uv_placing.zw, 0.0, 0.0);
    emission = vec4(emission_colour, part);
    emission_uv = vec4(uv.xy, has_emission_texture ? 1.0 : -1.0, 0.0);
}
