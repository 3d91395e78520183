// Only the faces turned from the lamp cast, so lit ground has no acne.
#include "lamps/caster.glsl"
in vec3 position;
in vec3 normal;

void main() {
    writeCaster(position, dot(normal, lamp_position - position) < 0.0);
}
