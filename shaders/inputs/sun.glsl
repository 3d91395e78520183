// All that a shadow caster needs of the sun.
uniform vec3 sun_direction;
uniform mat4 sun_matrix;
