// Pushes grass away from the line that a mover has just travelled.
flat in vec4 ends;
flat in vec4 form;
in vec2 ground;
out vec4 out_push;

void main() {
    vec2 run = ends.zw - ends.xy;
    float along = clamp(dot(ground - ends.xy, run) / max(dot(run, run), 1e-6), 0.0, 1.0);
    vec2 away = ground - ends.xy - run * along;
    float bend = pow(max(1.0 - length(away) / form.x, 0.0), 1.4) * mix(form.y, form.z, along);
    vec2 push = away / max(length(away), 1e-4) * min(2.6 * bend, 1.0);
    out_push = vec4(push.x, -push.x, push.y, -push.y);
}
