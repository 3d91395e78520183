// The sun's orthographic shadow map. It holds only faces turned from the sun, so lit ground has no acne.
#include "lib/sun.glsl"
uniform mat4 sun_matrix;
uniform sampler2D shadow_map;

float sunReaches(vec3 world) {
    vec3 point = (sun_matrix * vec4(world, 1.0)).xyz * 0.5 + 0.5;
    if (any(greaterThan(abs(point - 0.5), vec3(0.5)))) return 1.0;
    return step(point.z, textureLod(shadow_map, point.xy, 0.0).r);
}
