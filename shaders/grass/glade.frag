// Cuts grass within two thirds of the radius, and lets it recover across the rest.
flat in vec4 ends;
flat in vec4 form;
in vec2 ground;
out vec4 out_cut;

void main() {
    out_cut = vec4(form.y * (1.0 - smoothstep(form.x / 1.5, form.x, distance(ground, ends.xy))));
}
