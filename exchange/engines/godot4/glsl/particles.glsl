// Their mesh has more vertices than are wanted.
uniform int particle_count;

void finish() {
    if (gl_VertexID >= 3 * particle_count) gl_Position = CULLED;
}
