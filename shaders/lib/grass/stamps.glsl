// What movers and glades do to the grass round them.

// Pushes grass away from the line that a mover has just travelled. `strengths` are for that line's two ends.
// A `furrow` is narrower, and slopes all the way to its middle.
vec2 wakePush(float furrow, vec2 from, vec2 to, float radius, vec2 strengths, vec2 ground) {
    vec2 run = to - from;
    float along = clamp(dot(ground - from, run) / max(dot(run, run), 1e-6), 0.0, 1.0);
    vec2 away = ground - from - run * along;
    float bend = pow(max(1.0 - length(away) / (radius * (1.0 - 0.15 * furrow)), 0.0), 1.4) * mix(strengths.x, strengths.y, along);
    return away / max(length(away), 1e-4) * min(mix(2.6, 1.7, furrow) * bend, 1.0);
}

// Cuts grass within two thirds of the radius, and lets it recover across the rest.
float gladeCut(vec2 middle, float radius, float strength, vec2 ground) {
    return strength * (1.0 - smoothstep(radius / 1.5, radius, distance(ground, middle)));
}

// Cuts grass in a rectangle, which lies `halfWidth` to each side of a line, and lets it recover by `reach`.
float footprintCut(vec2 from, vec2 to, float halfWidth, float reach, vec2 ground) {
    vec2 axis = normalize(to - from), away = ground - 0.5 * (from + to);
    vec2 outside = abs(vec2(dot(away, axis), away.y * axis.x - away.x * axis.y)) - vec2(0.5 * distance(from, to), halfWidth);
    return 1.0 - smoothstep(0.4, 1.0, length(max(outside, 0.0)) / (reach - halfWidth));
}
