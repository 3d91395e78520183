// As for the ground, solids cast from the faces turned from the sun.
#include "inputs/sun.glsl"
#include "lib/surfaces/prop_vertex.glsl"
in vec3 position;
in vec3 normal;
in vec3 leaf;

void main() {
    bool casts = leaf.z > 0.0 || dot(normal, sun_direction) < 0.0;
    gl_Position = casts ? sun_matrix * vec4(castingVertex(sun_direction, position, leaf.x), 1.0) : CULLED;
}
