// The sun's orthographic shadow map. It holds only faces turned from the sun, so lit ground has no acne.
#include "lib/sun.glsl"
uniform mat4 sun_matrix;
uniform sampler2D shadow_map;

// `w` is 1 for a point, and 0 for a direction.
vec3 inShadowMap(vec3 world, float w) {
    return (sun_matrix * vec4(world, w)).xyz * 0.5 + 0.5 * w;
}

float isSunlit(vec3 point) {
    if (any(greaterThan(abs(point - 0.5), vec3(0.5)))) return 1.0;
    return step(point.z, textureLod(shadow_map, point.xy, 0.0).r);
}

float sunReaches(vec3 world) {
    return isSunlit(inShadowMap(world, 1.0));
}
