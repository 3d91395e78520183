// The same blade, worked out at every vertex of every instance, with a loop over the movers.
#include "grass/blade_card.glsl"
#include "grass/blade_life.glsl"
uniform vec4 movers[12];
in vec2 ground;

void main() {
    vec2 wake = vec2(0.0);
    for (int index = 0; index < 12; index++) {
        vec2 away = ground - movers[index].xy;
        wake += normalize(away) * min(2.2 * pow(max(1.0 - length(away) / movers[index].z, 0.0), 1.4), 1.0);
    }
    writeCard(getBlade(ground, wake), gl_VertexID, 4.0);
}
