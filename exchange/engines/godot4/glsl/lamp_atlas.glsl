// Copies one face of a lamp's cube to its place among them all.
uniform sampler2D face;
out vec4 out_distances;

void main() {
    vec4 stored = texelFetch(face, ivec2(mod(gl_FragCoord.xy, LAMP_SHADOW_SIDE)), 0);
    float away = storedFraction(stored) * NO_CASTER;
    out_distances = vec4(codesOf(stored).z == 0 ? away : NO_CASTER, away, 0.0, 1.0);
}
