// Where a prop's vertices go. A strand is a line in the mesh, and is widened toward whatever looks at it.
#include "lib/camera.glsl"
#include "lib/wind.glsl"

// `side` is from -1 to 1 across a strand, and `hang` is how far the wind can move this point. Both are 0 on a solid.
vec3 swayedVertex(
    sampler2D noise, sampler2DArray paint, Camera camera, Clock clock, Wind wind,
    vec3 position, float side, float hang, float random
) {
    Clock posed = stepped(clock, wind.poseRate, random);
    float idle = 0.12 * oscillation(posed, 0.3, random);
    vec2 blown = wind.heading * hang * (windAt(noise, paint, posed, wind, position.xz) + idle * wind.strength);
    return position + vec3(blown.x, 0.15 * length(blown), blown.y) + camera.right * side * STRAND_WIDTH;
}

// In the shadow map, strands face the sun and hang still.
vec3 castingVertex(vec3 toSun, vec3 position, float side) {
    return position + normalize(cross(toSun, vec3(0.0, 1.0, 0.0))) * side * STRAND_WIDTH;
}
