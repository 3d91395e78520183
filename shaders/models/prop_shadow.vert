// As for the ground, solids cast from the faces turned from the sun. Strands face it, and hang still.
uniform mat4 sun_matrix;
uniform vec3 sun_direction;
in vec3 position;
in vec3 normal;
in vec3 leaf;

void main() {
    vec3 across = normalize(cross(sun_direction, vec3(0.0, 1.0, 0.0))) * leaf.x * STRAND_WIDTH;
    bool casts = leaf.z > 0.0 || dot(normal, sun_direction) < 0.0;
    gl_Position = casts ? sun_matrix * vec4(position + across, 1.0) : vec4(0.0, 0.0, 2.0, 1.0);
}
