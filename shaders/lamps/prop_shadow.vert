#include "lamps/caster.glsl"
in vec3 position;
in vec3 root;
in vec3 leaf;

void main() {
    writeCaster(position, leaf.z == 0.0 && !isCarrier(root));
}
